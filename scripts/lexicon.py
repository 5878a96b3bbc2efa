"""Build the lexicon from WordNet 3.0, and its word clusters from verb-object pairs."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from scipy.sparse import coo_array
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

import corpora
from step.analysis.analyzer import Analysis
from step.analysis.lexicon import CLUSTER, Lexicon

CLUSTERS = 128
SMALLEST_SUBTREE = 150

_FOLDER = tempfile.TemporaryDirectory()


@cache
def _wordnet() -> Any:
    """NLTK reads only a private copy, in its own layout."""
    (Path(_FOLDER.name) / "corpora").mkdir(mode=0o700)
    shutil.copyfile(corpora.root() / "wordnet.zip", Path(_FOLDER.name) / "corpora" / "wordnet.zip")
    nltk.data.path.insert(0, _FOLDER.name)
    return nltk.corpus.wordnet


def _inflections(lemma: str, part: str) -> Iterator[str]:
    """Regular spellings. WordNet lists the irregular ones, doubled consonants included."""
    yield lemma
    y = lemma[:-1] + "i" if lemma[-1] == "y" and lemma[-2:-1] not in "aeiou" else None
    if part in "nv":
        hisses = lemma.endswith(("s", "x", "z", "ch", "sh"))
        yield y + "es" if y else lemma + "es" if hisses else lemma + "s"
        if lemma.endswith("o"):
            yield lemma + "es"
    if part == "v":
        yield (y or lemma.removesuffix("e")) + "ed"
        yield (lemma if lemma.endswith("ee") else lemma.removesuffix("e")) + "ing"
    if part == "a" and len(lemma) <= 6:
        yield from ((y or lemma.removesuffix("e")) + ending for ending in ("er", "est"))


@cache
def _senses(lemma: str, part: str) -> list[Any]:
    return list(_wordnet().lemmas(lemma, part))


@cache
def _frequency(lemma: str, part: str) -> int:
    return sum(sense.count() for sense in _senses(lemma, part))


def readings() -> dict[str, list[tuple[str, str]]]:
    """For each word form, the (lemma, part of speech) that it may be, likeliest first."""
    found: dict[str, set[tuple[str, str]]] = {}
    for part, name in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True):
        lemmas = {w for w in _wordnet().all_lemma_names(part) if w.replace("-", "").isalpha()}
        for lemma in lemmas:
            is_common = any(sense.name().islower() for sense in _senses(lemma, part))
            for form in _inflections(lemma, part) if is_common and len(lemma) > 2 else [lemma]:
                found.setdefault(form, set()).add((lemma, part))
        with _wordnet().open(f"{name}.exc") as exceptions:
            for form, *stems in map(str.split, exceptions):
                for lemma in lemmas.intersection(stems):
                    found.setdefault(form, set()).add((lemma, part))
    for form, lemma in (("goes", "go"), ("going", "go"), ("does", "do"), ("doing", "do")):
        found.setdefault(form, set()).add((lemma, "v"))
    found["being"].add(("be", "v"))
    return {
        form: sorted(own, key=lambda reading: (-_frequency(*reading), reading))
        for form, own in sorted(found.items())
    }


@cache
def _ancestors(synset: Any) -> frozenset[str]:
    return frozenset([synset.name(), *(s.name() for s in synset.closure(_parents))])


def _parents(synset: Any) -> Any:
    return synset.hypernyms() + synset.instance_hypernyms()


@cache
def _subtrees(lemma: str, part: str) -> frozenset[str]:
    senses = _senses(lemma, part) if part in "nv" else []
    return frozenset().union(*(_ancestors(sense.synset()) for sense in senses))


@cache
def _root_verb(lemma: str) -> str:
    verbs = Counter(
        related.name().lower()
        for sense in _senses(lemma, "n")
        for related in sense.derivationally_related_forms()
        if related.synset().pos() == "v" and len(related.name()) <= len(lemma) + 1
    )
    return max(sorted(verbs), key=lambda verb: verbs[verb], default="")


def _edit(form: str, stem: str) -> str:
    shared = next(n for n in range(len(stem), -1, -1) if form.startswith(stem[:n]))
    return "" if form == stem else np.base_repr(len(form) - shared, 36) + stem[shared:]


def _classes(form: str, readings: list[tuple[str, str]]) -> str:
    """The likeliest class, then the others. An inflected reading shows its ending."""

    def name(lemma: str, part: str) -> str:
        ending = next((e for e in ("s", "ed", "ing", "er", "est") if form.endswith(e)), "x")
        is_name = not any(sense.name().islower() for sense in _senses(lemma, part))
        return ("p" if is_name and part == "n" else part) + (ending if lemma != form else "")

    first, *others = (name(*reading) for reading in readings)
    return " ".join([first, *sorted(set(others) - {first})])


def _supersenses(readings: list[tuple[str, str]]) -> str:
    """The lexicographer files of the first two noun senses and the first verb sense."""
    names = []
    for wanted, count in (("n", 2), ("v", 1)):
        lemma = next((lemma for lemma, part in readings if part == wanted), None)
        names += [s.synset().lexname() for s in _senses(lemma, wanted)[:count]] if lemma else []
    return " ".join(dict.fromkeys(names))


def _numbered(values: Iterable[str]) -> tuple[list[int], list[str]]:
    codes = {"": 0}
    return [codes.setdefault(value, len(codes)) for value in values], list(codes)


def build() -> Lexicon:
    """A lexicon whose clusters are still empty."""
    forms = readings()
    sizes = Counter(
        name for s in _wordnet().all_synsets() if s.pos() in "nv" for name in _ancestors(s)
    )
    large = {name for name, size in sizes.items() if size >= SMALLEST_SUBTREE}
    rows = [("",) * 6]
    for form, own in forms.items():
        inflected_verb = next((lemma for lemma, part in own if part == "v" and lemma != form), None)
        stem = inflected_verb if inflected_verb and form.endswith(("ed", "ing")) else own[0][0]
        noun = next((lemma for lemma, part in own if part == "n"), None)
        subtrees = sorted(large & frozenset().union(*(_subtrees(*reading) for reading in own)))
        ancestry = f" {' '.join(subtrees)} " if subtrees else ""
        root = _root_verb(noun) if noun else ""
        rows.append((_edit(form, stem), root, "", _classes(form, own), _supersenses(own), ancestry))
    codes, values = zip(*map(_numbered, zip(*rows, strict=True)), strict=True)
    index = {form: row for row, form in enumerate(["", *forms])}
    return Lexicon(index, np.array(codes, np.uint16).T, list(values))


def verb_object_pairs(analysis: Analysis) -> Iterator[tuple[str, str]]:
    """The stem of each verb, and of the noun that heads the phrase after it."""
    governors, words = analysis.governors, analysis.tokens.words()
    stem, before = analysis.analyzer.lexicon.stem, governors.before_phrase
    is_object = governors.is_head & analysis.pos.among("NN", "NNS") & (before >= 0)
    for noun in (is_object & governors.is_verb[before]).nonzero()[0]:
        if (verb := stem(words[before[noun]])) != "be":
            yield verb, stem(words[noun])


def with_clusters(lexicon: Lexicon, pairs: Counter[tuple[str, str]]) -> Lexicon:
    """Cluster words by the verbs that take them and the objects that they take."""
    seen: Counter[str] = Counter()
    for (verb, noun), count in pairs.items():
        seen.update({verb: count, noun: count})
    stems = sorted(stem for stem, count in seen.items() if count >= 3 and stem in lexicon.rows)
    row = {stem: index for index, stem in enumerate(stems)}
    known = [(row[v], row[n], count) for (v, n), count in pairs.items() if v in row and n in row]
    verbs, nouns, counts = np.array(sorted(known)).T
    chance = np.bincount(verbs, counts)[verbs] * np.bincount(nouns, counts)[nouns] / counts.sum()
    association = np.log(counts / chance).clip(0) * counts / (counts + 1)
    places = np.concatenate([verbs, nouns]), np.concatenate([nouns, verbs + len(stems)])
    matrix = coo_array((np.tile(association, 2), places), (len(stems), 2 * len(stems))).tocsr()
    vectors = normalize(TruncatedSVD(64, random_state=0).fit_transform(normalize(matrix)))
    clusters = np.append(KMeans(CLUSTERS, n_init=3, random_state=0).fit_predict(vectors) + 1, 0)
    entries, values = lexicon.entries.copy(), list(lexicon.values)
    entries[:, CLUSTER] = clusters[[row.get(lexicon.stem(form), -1) for form in lexicon.rows]]
    values[CLUSTER] = ["", *map(str, range(1, CLUSTERS + 1))]
    return replace(lexicon, entries=entries, values=values)
