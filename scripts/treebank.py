"""Read the Universal Dependencies treebanks, and derive base-phrase chunks from their trees."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

import corpora
from step import Document
from step.learn.features import Column
from step.text.tokenizer import tokenize
from step.text.tokens import Tokens

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM", "DET")
_INSIDE_NOUN_PHRASE = ("det", "det:predet", "amod", "compound", "nummod", "nmod:poss", "nmod:desc")
_PHRASES = {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "SCONJ": "SBAR"}


@dataclass(eq=False)
class Word:
    form: str
    lemma: str
    kind: str
    tag: str
    relation: str
    place: int
    joined: bool
    head: "Word | None" = None
    arcs: tuple[tuple[int, str], ...] = ()
    """The enhanced graph: each head's place, and the relation."""


Sentence = list[Word]


def _sentence(table: list[list[str]]) -> Sentence:
    rows = [row for row in table if row[0].isdigit()]
    words = [
        Word(row[1], row[2].lower(), row[3], row[4], row[7], place, "SpaceAfter=No" in row[9])
        for place, row in enumerate(rows)
    ]
    for word, row in zip(words, rows, strict=True):
        word.head = words[int(row[6]) - 1] if row[6] != "0" else None
        arcs = re.findall(r"(?:^|\|)(\d+):([^|]+)", row[8])
        word.arcs = tuple((int(head) - 1, relation) for head, relation in arcs)
    for row in table:
        if contraction := re.fullmatch(r"(\d+)-(\d+)", row[0]):
            for word in words[int(contraction[1]) - 1 : int(contraction[2])]:
                word.joined = word.place + 1 < int(contraction[2]) or "SpaceAfter=No" in row[9]
    return words


@cache
def read(name: str) -> list[Sentence]:
    path = corpora.root() / "ud-english" / f"{name}.conllu.gz"
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    tables = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return list(map(_sentence, tables))


def text_of(sentence: Sentence) -> str:
    return "".join(word.form + " " * (not word.joined) for word in sentence)


def _anchor(word: Word) -> Word:
    """The head of the base phrase that a word belongs to."""
    head, relation = word.head, word.relation
    if head is None:
        return word
    before = word.place < head.place
    if word.tag == "POS":
        return _anchor(head.head) if head.head and head.relation == "nmod:poss" else word
    is_possessor = relation == "nmod:poss" and word.kind != "PRON"
    if relation in ("flat", "fixed", "goeswith", "nummod") or word.tag == "HYPH":
        return _anchor(head)
    if before and relation in _INSIDE_NOUN_PHRASE and not is_possessor:
        return _anchor(head)
    if before and relation == "advmod" and head.kind in ("ADJ", "ADV", "NUM"):
        return _anchor(head)
    if before and head.kind == "VERB" and (relation.startswith("aux") or word.tag == "TO"):
        return head
    return word


def _phrase(word: Word) -> str:
    if word.relation == "compound:prt":
        return "PRT"
    if word.tag == "TO":
        return "VP"
    if word.kind == "VERB" and word.relation == "case":
        return "PP"
    return "NP" if word.kind in _NOMINAL else _PHRASES.get(word.kind, "")


def chunks(sentence: Sentence) -> list[str]:
    """B/I/O labels in the manner of CoNLL-2000."""
    anchors = list(map(_anchor, sentence))
    open_verb = None
    for place, word in enumerate(sentence):
        if word.tag == "RB" and open_verb and word.head is open_verb and open_verb.place > place:
            anchors[place] = open_verb
        open_verb = anchors[place] if anchors[place].kind == "VERB" else None
    labels = []
    for place, anchor in enumerate(anchors):
        phrase, previous = _phrase(anchor), anchors[place - 1] if place else None
        is_copula = phrase == "VP" and previous and previous.kind in ("AUX", "PART")
        continues = previous is anchor or bool(
            is_copula and previous and _phrase(previous) == "VP" and previous.head is anchor.head
        )
        labels.append(f"{'I' if continues else 'B'}-{phrase}" if phrase else "O")
    return labels


def rejoin_hyphens(sentence: Sentence) -> Iterator[tuple[str, str, str]]:
    """(form, tag, chunk) with hyphenated words whole, as the tokenizer leaves them."""
    labels, first = chunks(sentence), 0
    while first < len(sentence):
        last = first
        while (
            last + 2 < len(sentence)
            and sentence[last + 1].form == "-"
            and all(word.joined for word in sentence[last : last + 2])
            and all(word.form[0].isalnum() for word in (sentence[last], sentence[last + 2]))
        ):
            last += 2
        parts = sentence[first : last + 1]
        top = next((word for word in reversed(parts[::2]) if word.head not in parts), parts[-1])
        modifies = last > first and top.relation in ("amod", "compound") and top.kind != "PROPN"
        yield "".join(word.form for word in parts), "JJ" if modifies else top.tag, labels[first]
        first = last + 1


def tokens_of(sentences: list[list[str]]) -> Tokens:
    return tokenize([Document.from_tokens(sentences)])


def column(values: list[str], names: list[str] | None = None) -> Column:
    names = names or sorted(set(values))
    code = {name: index for index, name in enumerate(names)}
    return Column(np.array([code[value] for value in values]), names)
