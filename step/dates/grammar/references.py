"""The past, the present and the future, with no place on the calendar."""

from step.dates.chart import Rule
from step.dates.grammar.chapter import Chapter, meaning
from step.dates.meanings import Meaning, reference

_WORDS = {
    "now currently presently nowadays current": "PRESENT_REF",
    "recently lately": "PAST_REF",
    "future soon": "FUTURE_REF",
}


def _past(*_: object) -> Meaning:
    return reference("PAST_REF")


def _present() -> Meaning:
    return reference("PRESENT_REF")


def _future(*_: object) -> Meaning:
    return reference("FUTURE_REF")


RULES = [
    Rule("POINT", "today 's", _present, "today's", "these times"),
    Rule("POINT", "REFERENCE", reference, "now", "reference"),
    Rule("POINT", "right now", _present, "right now"),
    Rule("POINT", "these days", _present, "these days"),
    Rule("POINT", "at the? present time?", _present, "at present"),
    Rule("POINT", "at the moment", _present, "at the moment", "no object"),
    Rule("POINT", "the? present|modern -? day", _present, "present-day"),
    Rule("POINT", "to|till date", _present, "to date", "no object"),
    Rule("POINT", "this time", _present, "this time", "this time"),
    Rule("POINT", "recent UNITS", _past, "recent years"),
    Rule("POINT", "the? coming UNITS", _future, "coming months"),
    Rule("POINT", "the time being", _present, "the time being"),
    Rule("POINT", "the present", _present, "the present", "no object"),
    Rule("POINT", "the recent|distant? past", _past, "the past", "noun"),
    Rule("POINT", "the near|distant|foreseeable? future", _future, "the near future"),
    Rule("POINT", "a? long|while|some time? ago", _past, "long ago"),
    Rule("POINT", "a later|future date", _future, "a later date"),
]  # fmt: skip

CHAPTER = Chapter({"REFERENCE": meaning(_WORDS)}, RULES, cues="REFERENCE present moment date time")
