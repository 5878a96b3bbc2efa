"""Score the parser, and the participants read off its trees, on EWT's development set."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

import step
import treebank
from step import Document
from step.studies.scoring import Score
from step.syntax.parser import shipped_parser
from step.syntax.participants import participants
from step.syntax.tree import NONE, Tree
from step.text.tokenizer import tokenize
from treebank import Sentence

ROLES = ("subject", "object")


def given(sentence: Sentence, is_raw: bool) -> tuple[Document, list[int]]:
    """The sentence as a document, and where each of its words ends."""
    if is_raw:
        stops = accumulate(len(word.form) + (not word.joined) for word in sentence)
        ends = [stop - (not word.joined) for stop, word in zip(stops, sentence, strict=True)]
        return Document(treebank.text_of(sentence)), ends
    document = Document.from_tokens([[word.form for word in sentence]])
    return document, [end for _, end in (document.tokens or [])[0]]


def gold_roles(sentence: Sentence) -> dict[tuple[int, str], set[int]]:
    """By the enhanced graph, as in the active voice. Any conjunct or antecedent will do."""
    arcs = [(head, relation, word.place) for word in sentence for head, relation in word.arcs]
    passive = {h for h, r, _ in arcs if r.startswith(("aux:pass", "nsubj:pass", "obl:agent"))}
    roles = defaultdict(set)
    for head, relation, place in arcs:
        if relation.startswith("nsubj") and relation != "nsubj:outer":
            roles[head, ROLES[head in passive]].add(place)
        elif relation in ("obj", "obl:agent"):
            roles[head, ROLES[relation == "obj"]].add(place)
    return roles


def _is_unsaid(sentence: Sentence, verb: int, role: str) -> bool:
    """The treebank names no one for "left, smiling" or "the ship built in 1987", and we do."""
    word = sentence[verb]
    while word.relation in ("conj", "xcomp") and word.head:
        word = word.head
    is_loose = word.relation in ("advcl", "acl", "amod")
    return is_loose and role == ROLES[sentence[verb].tag == "VBN"]


def _judged_roles(
    sentence: Sentence, tree: Tree, token_of: list[int], verbs: list[int]
) -> Iterator[tuple[str, bool, bool, bool]]:
    """The role, and whether ours is right, whether we have one, and whether the treebank has."""
    gold = gold_roles(sentence)
    for verb in verbs:
        for role, ours in zip(ROLES, participants(tree, token_of[verb]), strict=True):
            wanted = {token_of[place] for place in gold[verb, role]}
            if wanted or not _is_unsaid(sentence, verb, role):
                yield role, ours in wanted, ours != NONE, bool(wanted)


def scores(name: str, is_raw: bool) -> dict[str, float]:
    """A word that our tokenizer leaves joined to its head, as in "15-year", has no arc to score."""
    sentences = treebank.read(name)
    documents, all_ends = zip(*(given(each, is_raw) for each in sentences), strict=True)
    tree = shipped_parser().parse(tokens := tokenize(documents)).tree
    places = (tokens.document_of << 32) + tokens.ends
    arcs, roles = [], list[tuple[str, bool, bool, bool]]()
    for number, tagged in enumerate(step.load().tag_many(documents)):
        sentence, ends = sentences[number], all_ends[number]
        token_of = places.searchsorted((number << 32) + np.array(ends)).tolist()
        for word, token in zip(sentence, token_of, strict=True):
            if (head := token_of[word.head.place] if word.head else NONE) != token:
                is_alike = word.relation.split(":")[0] == tree.relations[token].split(":")[0]
                is_attached = tree.heads[token] == head
                arcs.append([word.tag == tree.tags[token], is_attached, is_attached and is_alike])
        found = {event.end for event in tagged.events}
        verbs = [w.place for w in sentence if w.kind == "VERB" and ends[w.place] in found]
        roles += _judged_roles(sentence, tree, token_of, verbs)
    figures = dict(zip(("tags", "UAS", "LAS"), np.mean(arcs, axis=0).tolist(), strict=True))
    for role in ROLES:
        figures[f"{role} F1"] = Score.of(np.array([row[1:] for row in roles if row[0] == role])).f1
    return {measure: round(100 * figure, 1) for measure, figure in figures.items()}


if __name__ == "__main__":
    print("gold tokens", scores("ewt-dev", is_raw=False))
    print("raw text", scores("ewt-dev", is_raw=True))
