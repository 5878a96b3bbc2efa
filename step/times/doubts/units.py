"""Tell lengths of time and offsets from their twins: "a second", "the minutes"."""

from collections.abc import Callable

from step.dates.grammar.chapter import listed
from step.dates.periods import SIZE
from step.times.doubts.figures import DATING
from step.times.doubts.names import is_unnamed
from step.times.place import COMMON, Place
from step.times.tenses import OPEN, tense_of

_OFFSETS = listed("ago later earlier before after from")
_SPECIFYING = listed("of that when after before following")
_OF_THESE_TIMES = listed("world youth society economy standards money dollars generation children")
_STRETCHING = listed("over for during within in throughout")
_NOMINAL = ("DT", "PRP", "PRP$", "NN", "NNS", "NNP", "NNPS", "CD", "JJ", "VBG", "WP", "EX")


def _is_near(at: Place) -> bool:
    """ "Last week", but not "his last week" or "the last night of the tour"."""
    if at.first > at.low and at.spelling(at.first).istitle() and at.has_lower_case():
        return not at.spelling(at.stop - 1).istitle() or at.last_word not in SIZE  # "This Week"
    return at.first_word == "this" or (at.tag_before != "PRP$" and at.before not in ("the", "'s"))


def _has_no_object(at: Place) -> bool:
    """ "Two days before, he left", but not "two days before he left"."""
    if at.tag_after not in _NOMINAL:
        return at.after not in ("of", "that", "when", '"', "being", "next", "last")
    is_opening = at.first == at.low and at.tree.relations[at.stop - 1] == "advmod"
    return is_opening and at.tag_after != "VBG"


def _is_lone_unit(at: Place) -> bool:
    """ "A long day", but not "Green Day", "the fiscal year" or "the second day of the war"."""
    if at.first_word not in ("day", "week", "month") or at.spelling(at.first).istitle():
        return False
    if at.tag_before not in ("JJ", "NN", "VBG", "NNP") or at.after in ("after", "before"):
        return False
    if at.before in ("first", "last", "next", "same", "other") or at.before.endswith("day"):
        return False
    determiner = at.tree.words[at.tree.child(at.first, "det", "nmod:poss")]
    return determiner not in ("the", "this", "that", "every", "each", "any", "my", "his", "her")


def _is_frequency(at: Place) -> bool:
    """ "Daily", but not "the Daily Mail", "a Paris daily" or "the quarterly dividend"."""
    if at.first_word == "quarterly" and at.tag_after in COMMON:
        return False
    return is_unnamed(at) and not at.tree.is_noun(at.first) and not at.is_name(at.later())


def _is_counted_day(at: Place) -> bool:
    """ "For one day", but not "one day he left"."""
    is_measured = at.tag_before in ("IN", "RB") or at.tree.lemmas[at.earlier()] in ("take", "last")
    return is_measured or at.after in _OFFSETS or at.after == "of" or at.modifies()


def _is_unit(at: Place) -> bool:
    """ "Two quarters", but not "three quarters of them" or "every second child"."""
    word = at.last_word.rpartition("-")[2]
    if at.first_word == "one" and word in ("day", "night") and at.stop == at.first + 2:
        return _is_counted_day(at)
    if word in ("quarter", "quarters"):
        return at.after != "of" and not at.modifies() and "-" not in at.last_word
    if len(at.first_word) == 4 and at.first_word.isdigit() and word[-1] != "s":  # 1990 year-end
        return False
    return word != "second" or at.first_word not in ("every", "each") or not at.modifies()


def _is_one_unit(at: Place) -> bool:
    """ "A week", but not "a second attempt", "a quarter of them" or "$5 a week"."""
    if at.last_word in ("second", "quarter"):
        is_brought_in = at.before in ("for", "within", "in", "after", "than", "just")
        return (is_brought_in or at.after in ("later", "ago")) and _is_closed(at)
    is_rate = at.tag_before in ("CD", "NNS") and at.after not in _OFFSETS
    return not is_rate and not (at.last_word == "minute" and at.modifies())


def _is_closed(at: Place) -> bool:
    return at.tag_after not in COMMON and at.after != "of"


def _is_bare_units(at: Place) -> bool:
    """ "For weeks" and "long hours", but not "the minutes", "his quarters" or "in those days"."""
    if at.first_word in ("quarters", "mos", "secs"):
        return at.tag_before == "JJ" and at.before in ("recent", "coming")
    is_timed = at.before in ("for", "within", "in", "after", "just", "only", "take", "took", "of")
    is_offset = at.after in _OFFSETS
    is_plain = at.tag_before not in _NOMINAL or (at.tag_before == "JJ" and at.after != "of")
    return is_timed or is_offset or (is_plain and at.first_word not in ("minutes", "seconds"))


def _is_bound(at: Place) -> bool:
    """ "For over two years", but not "spread over two years" or "talk about two days"."""
    if at.first_word in ("over", "under"):
        return at.tag_before in ("IN", "RB") or at.tree.relations[at.first] == "advmod"
    return True


def _is_no_age(at: Place) -> bool:
    """ "Ten years", but not "ten years old"."""
    is_aged = at.after == "of" and at.tree.words[at.later(2)] == "age"
    return at.after not in ("old", "older", "younger", "-") and not is_aged and at.before != "aged"


def _are_lengths(at: Place) -> bool:
    """ "Two to three weeks", but not "rose by 5 to 40 days" or "shot two and three days later"."""
    is_joined = "and" not in at.words or at.before == "between"
    return is_joined and at.before not in ("by", "aged", "$") and _is_no_age(at)


def _is_stretch(at: Place) -> bool:
    """ "Over the next year" is a length, and "the next year, he left" a date."""
    if at.after == "of" or at.before == "at":  # at the last minute
        return False
    is_stretched = at.before in _STRETCHING and (at.before, at.last_word) != ("in", "day")
    return at.words[1] in ("past", "last") or is_stretched


def _is_step(at: Place) -> bool:
    """ "That year", but not "said that year-end sales rose" or "over the next year"."""
    if at.first_word == "that":
        return at.tree.tags[at.first] == "DT" or at.before in DATING
    return not (at.stop == at.first + 3 and at.words[1] in ("next", "coming") and _is_stretch(at))


def _is_the_unit(at: Place) -> bool:
    """ "During the month", but not "the day he left" or "the year of the flood"."""
    if at.after in _SPECIFYING or at.has_clause() or at.modifies():
        return False
    if at.last_word == "day" and at.tag_after in ("PRP", "DT", "NNP"):
        return False
    if at.last_word == "quarter":
        return True
    return at.after == "'s" or (
        at.tag_before == "IN" and at.after not in ("ended", "ending") and at.before != "of"
    )


def _is_offset(at: Place) -> bool:
    """ "Two days before 3 May", but not "closed for two days before 3 May"."""
    return at.before not in ("for", "within", "the", "in")


def _is_reference(at: Place) -> bool:
    """ "Now" and "the current year", but not "a strong current" or "as soon as"."""
    word = at.first_word
    if word == "current":
        return at.tree.tags[at.first] == "JJ"
    if word in ("soon", "presently"):
        is_told = tense_of(at).direction < OPEN
        return not is_told and at.after not in ("as", "after", "afterward") and at.before != "as"
    if word == "future":
        return at.before != "a" and not at.modifies()
    return True


TESTS: dict[str, Callable[[Place], bool]] = {
    "last": _is_near,
    "no object": _has_no_object,
    "frequency": _is_frequency,
    "lone unit": _is_lone_unit,
    "ended": lambda at: at.after in ("ended", "ending") and at.last_word != "quarter",
    "this time": lambda at: at.before in ("at", "by") and at.after not in ("of", "last", "next"),
    "unit": _is_unit,
    "one unit": _is_one_unit,
    "units": _is_bare_units,
    "bound": _is_bound,
    "age": _is_no_age,
    "these times": lambda at: at.after in _OF_THESE_TIMES,
    "ahead": lambda at: at.before != "for" and tense_of(at).direction > OPEN,
    "in a phrase": lambda at: (
        at.after in _OFFSETS or at.before in ("every", "next", "last", "past")
    ),
    "lengths": _are_lengths,
    "series": lambda at: at.before not in ("every", "each"),
    "stretch": _is_stretch,
    "step": _is_step,
    "the unit": _is_the_unit,
    "offset": _is_offset,
    "edge": lambda at: at.after != "of",
    "about": lambda at: at.first_word == "circa" or at.tag_before in ("IN", "", ","),
    "back": lambda at: at.after not in ("to", "in", "into", "on", "at", "home"),
    "in": lambda at: at.before == "in",
    "reference": _is_reference,
    "closed": lambda at: at.tag_after not in COMMON,
    "noun": lambda at: _is_closed(at) and at.tag_after != "CD",
}
