"""Score the shipped analysis on EWT's development set."""

from collections.abc import Callable

import numpy as np

import treebank
from step.analysis import governors
from step.analysis.analyzer import CHUNK_SCHEME, Analysis, shipped_analyzer
from step.learn.features import Column
from step.studies.scoring import Score
from step.text import bio
from treebank import Word

Children = dict[Word, list[Word]]


def _child(word: Word, children: Children, *relations: str) -> list[Word]:
    return [child for child in children.get(word, []) if child.relation in relations]


def light_verb(word: Word, children: Children) -> str:
    verbs = [c for c in _child(word, children, "aux", "aux:pass", "cop") if c.place < word.place]
    if word.head and word.relation in ("obj", "iobj"):
        verbs = [word.head]
    return verbs[-1].lemma if verbs and verbs[-1].lemma in governors.LIGHT_VERBS.names else ""


def determiner(word: Word, children: Children) -> str:
    if word.tag not in governors.NOUNS or word.relation in ("compound", "flat", "nmod:desc"):
        return ""
    for child in _child(word, children, "det"):
        if (
            name := "a" if child.lemma == "an" else child.form.lower()
        ) in governors.DETERMINERS.names:
            return name
        if child.lemma == "a":
            return "a"
    if _child(word, children, "nmod:poss"):
        return "GENITIVE"
    if _child(word, children, "nummod"):
        return "CARDINAL"
    return {"NN": "BARE_SINGULAR", "NNS": "BARE_PLURAL"}.get(word.tag, "PROPER_NOUN")


def subject_determiner(word: Word, children: Children) -> str:
    """A treebank hangs the subject on the predicate, where chunks give it to the copula."""
    clause = word.head if word.head and word.relation == "cop" else word
    is_verb = word.relation == "cop" or word.kind == "VERB"
    subjects = _child(clause, children, "nsubj", "nsubj:pass") if is_verb else []
    return determiner(subjects[0], children) if subjects else ""


def temporal_preposition(word: Word, children: Children) -> str:
    names = [child.form.lower() for child in _child(word, children, "case", "mark")]
    return next((name for name in names if name in governors.TEMPORAL_PREPOSITIONS.names), "")


def negation(word: Word, children: Children) -> str:
    names = [c.lemma for c in _child(word, children, "advmod", "det", "cc", "cc:preconj")]
    return next((name for name in names if name in governors.NEGATIONS.names), "")


def _agreement(gold: list[str], ours: Column) -> Score:
    pairs = list(zip(gold, ours.values(), strict=True))
    counts = [(g == o != "", o != "", g != "") for g, o in pairs]
    return Score.of(np.array(counts))


def _spans(labels: np.ndarray) -> set[tuple[int, ...]]:
    return set(zip(*bio.decode(labels), strict=True))


def on_treebank() -> dict[str, float]:
    trees = treebank.read("ewt-dev")
    words = [word for tree in trees for word in tree]
    analysis = Analysis(
        shipped_analyzer(), treebank.tokens_of([[w.form for w in t] for t in trees])
    )
    children: Children = {}
    for word in words:
        if word.head:
            children.setdefault(word.head, []).append(word)
    chunks = [label for tree in trees for label in treebank.chunks(tree)]
    codes = treebank.column(chunks, CHUNK_SCHEME.names).codes
    gold = _spans(bio.repair(codes, analysis.tokens.window([-1])[:, 0]))
    ours = _spans(analysis.chunks.codes)
    found = analysis.governors
    checks: dict[Callable[[Word, Children], str], Column] = {
        light_verb: found.light_verb(),
        determiner: found.determiner,
        subject_determiner: found.subject_determiner(),
        temporal_preposition: found.temporal_preposition(),
        negation: found.negation(),
    }
    return {
        "POS accuracy": _agreement([word.tag for word in words], analysis.pos).recall,
        "chunk F1": 2 * len(gold & ours) / (len(gold) + len(ours)),
    } | {
        f"{truth.__name__} F1": _agreement([truth(w, children) for w in words], column).f1
        for truth, column in checks.items()
    }


def main() -> None:
    for name, value in on_treebank().items():
        print(f"{name:26}{100 * value:.1f}")


if __name__ == "__main__":
    main()
