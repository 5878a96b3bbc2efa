"""Build the parser's tables of lemmas from WordNet, and of nouns' verbs from PropBank too."""

import csv

import corpora
import lexicon
from step.syntax.lemmas import Lemmas, by_ending


def _inflected(form: str, part: str, readings: dict[str, list[tuple[str, str]]]) -> str | None:
    """The likeliest lemma, less one that would double its last letter: "taped" is not "tap"."""
    lemmas = [lemma for lemma, own in readings[form] if own == part]
    others = [lemma for lemma in lemmas if lemma != form]
    is_short = {x for x in others if (x, part) in readings.get(f"{x}{x[-1]}{form[len(x) :]}", [])}
    if part == "n" and lemmas[:1] == [form] and not form.endswith("s"):
        return form
    return next((x for x in [*others, *lemmas] if x not in is_short), next(iter(lemmas), None))


def _verbs_of_nouns(readings: dict[str, list[tuple[str, str]]]) -> dict[str, str]:
    with (corpora.root() / "events" / "propbank-aliases.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = [(noun, roleset.split(".")[0]) for noun, part, roleset in reversed(rows) if part == "n"]
    return {n: v for n, v in pairs if n != v and (v, "v") in readings.get(v, []) and n.isalpha()}


def build() -> Lemmas:
    readings = lexicon.readings()
    tables = [
        {
            form: lemma
            for form in readings
            if (lemma := _inflected(form, part, readings))
            and lemma != by_ending(form)
            and (part == "v" or lemma != form or form.endswith("s"))
        }
        for part in "vn"
    ]
    return Lemmas(verb=tables[0], noun=tables[1], verb_of=_verbs_of_nouns(readings))
