"""Tell the names of times from their twins: "May", "the sun", "the fall", "USA Today"."""

from collections.abc import Callable

from step.dates.grammar.chapter import listed
from step.dates.grammar.dates import WEEKDAYS
from step.syntax.mood import FINITE
from step.syntax.tree import NONE
from step.times.doubts.figures import DATING, is_plain_number
from step.times.place import COMMON, Place

_STEPS = listed("last past next this early late mid every each that following previous coming")
_VERB_MONTHS = listed("may march mar august")
_GIVEN_NAMES = listed("april may june august march")
_TITLES = listed("mr mr. mrs mrs. ms ms. miss dr dr. aunt lady dear hi hello thanks #")
_WORD_WEEKDAYS = listed("sat sun wed mon weds")
_PAPERS = listed("times telegraph mail news post mirror express herald show journal star school")
_FESTIVE = listed("island tree trees egg eggs shopping season card cards present presents lights")
_GAMES = listed("goal goals scored game match touchdown yards penalty ball minute minutes lead")


def _has_cue(at: Place) -> bool:
    return at.before in DATING or at.before in _STEPS


def is_unnamed(at: Place) -> bool:
    """ "Today", but not "USA Today" or "the Daily Mail"."""
    if at.first == at.low or not at.spelling(at.first).istitle():
        return True
    is_continued = at.is_capital(at.earlier()) and (at.first > at.low + 1 or at.tag_before == "NNP")
    return not (is_continued or at.is_name(at.later())) or not at.has_lower_case()


def _is_month(at: Place) -> bool:
    """ "In May", but not "may end" or "Hi Jan"."""
    word = at.first_word
    if not word.isalpha():
        return True
    if word in _VERB_MONTHS and not at.is_capital(at.first):
        is_verb = at.tag_after in ("VB", "RB") and word == "may"
        return (
            _has_cue(at) and not is_verb and at.before not in ("this", "that", "each", "for", "of")
        )
    if word in _GIVEN_NAMES:
        return _is_no_name(at)
    return (
        len(word) > 3
        or (_has_cue(at) and at.before not in ("for", "of"))
        or "CD" in (at.tag_before, at.tag_after)
    )


def _is_no_name(at: Place) -> bool:
    """ "The April figures", but not "Theresa May", "April Foods" or "the Long March"."""
    tree = at.tree
    if at.before in ("in", "since", "until", "during", "last", "next", "early", "late"):
        return True
    if at.before in _TITLES or tree.tags[at.first] in ("MD", "VB"):
        return False
    if at.tag_before in ("DT", "PRP$", "``", "JJ") and at.tag_after[:2] not in ("NN", "JJ"):
        return _has_cue(at)
    if at.spelling(at.later()).istitle() and at.after != "i":
        return False
    if at.is_capital(at.earlier()) and not _has_cue(at) and at.tag_before in ("NNP", "JJ"):
        return False
    is_person = tree.relations[at.first] in ("nsubj", "flat", "vocative", "iobj", "appos")
    is_person |= at.tag_after in ("VBZ", "VBD") and tree.lemmas[at.later()] != "be"
    return _has_cue(at) or not (is_person or at.after in ("'s", "on") or at.first == at.low)


def _is_month_beside_number(at: Place) -> bool:
    """ "5 May", but not "clause 5 may apply" or "they march 20 miles"."""
    words = at.tree.words
    month = next((t for t in range(at.first, at.stop) if words[t] in _VERB_MONTHS), NONE)
    if month == NONE or at.is_capital(month) or at.before == "on" or at.tag_after == "CD":
        return True
    if at.before in WEEKDAYS or at.tree.words[at.earlier(2)] in WEEKDAYS:
        return True
    return at.tree.tags[month] != "MD" and at.tag_after not in ("VB", "RB", "NNS")


def _is_month_and_day(at: Place) -> bool:
    """ "On June 5 ships sank" has a day, and "in June 5 ships sank" has none."""
    if at.before == "in" and "-" in at.first_word:  # in Sep-19
        return False
    is_count = at.before == "in" or at.after in ("%", "percent", "million", "billion", "per")
    return _is_month_beside_number(at) and (not is_count or is_plain_number(at))


def _is_month_and_spelled_day(at: Place) -> bool:
    """ "On June five", but not "in June five died"."""
    is_in_date = at.tag_after == "CD" or at.before.endswith("day")
    return is_in_date or (at.before in ("on", "until", "since", "by") and is_plain_number(at))


def _is_weekday(at: Place) -> bool:
    """ "On Sun", but not "the sun", "he sat" or "the Sunday Times"."""
    if at.first_word in _WORD_WEEKDAYS:
        is_brought_in = at.before in ("on", "this", "next", "last", "every", "until", "by")
        is_brought_in |= at.before in ("or", "and", "to") and any(
            at.tree.words[at.earlier(steps)] in WEEKDAYS for steps in (2, 3)
        )
        return is_brought_in or (at.after in ("night", "morning") and at.before != "the")
    return at.before != "#" and not (at.after in _PAPERS and at.is_capital(at.stop))


def _is_day_of_month(at: Place) -> bool:
    """ "On the 4th", but not "on the 4th floor" or "the second of three"."""
    is_brought_in = at.before in ("on", "by", "until", "till", "since", "from", "before", "after")
    is_closed = at.tag_after not in (*COMMON, "NNP", "NNPS", "CD", "HYPH")
    is_spelled = at.last_word in ("first", "second", "third")
    # "On the 4th and 5th floors"; but a verb or a subject after "and" begins something else.
    is_listed = at.after == "and" and at.tree.tags[at.stop + 1][:2] not in ("MD", "VB", "PR")
    return is_brought_in and is_closed and at.after != "of" and not is_listed and not is_spelled


def _is_part_of_the_day(at: Place) -> bool:
    """ "In the morning" and, in a caption, "a rainy afternoon". Not "a night club"."""
    is_specified = at.after == "of" or at.has_clause()
    if at.modifies() or is_specified or at.before == "good":
        return False
    if at.before in DATING or at.before in ("at", "around"):
        return is_unnamed(at)
    return at.last_word[-1] != "s" and FINITE.isdisjoint(at.tree.tags[at.low : at.high])


def _is_season(at: Place) -> bool:
    """ "In the fall", but not "the fall of Rome", "a coil spring" or "prices fall"."""
    word = at.last_word
    if at.is_name(at.later()) and not _has_cue(at):  # Summer Jones
        return False
    if word not in ("fall", "spring"):
        return at.tag_before != "DT" or at.before in ("the", "this", "that", "every", "each")
    if word == "fall" and at.after in ("of", "in", "from"):
        return at.before in ("last", "next", "this") and at.after != "of"
    is_timed = at.before in _STEPS or at.before in ("in", "until", "since", "by", "during")
    is_timed |= at.before in ("throughout", "over", "for", "through") and at.first_word == "the"
    return is_timed or (word == "spring" and at.tag_before in ("IN", "", ",") and not at.modifies())


def _is_share(at: Place) -> bool:
    """ "In the third quarter", but not "the second half of the film", or of a match."""
    if at.last_word.endswith("half") and (at.after == "of" or at.first_word != "the"):
        return False
    is_heading = at.last_word in ("h1", "h2") and at.before not in DATING
    return not is_heading and _GAMES.isdisjoint(at.tree.words[at.low : at.high])


TESTS: dict[str, Callable[[Place], bool]] = {
    "name": is_unnamed,
    "month": _is_month,
    "month and day": _is_month_and_day,
    "month and spelled day": _is_month_and_spelled_day,
    "day and month": _is_month_beside_number,
    "month and year": lambda at: _is_month_beside_number(at) and at.after not in ("%", "feet"),
    "year first": lambda at: at.before != "in" or at.stop == at.first + 1,
    "weekday": _is_weekday,
    "abbreviation": lambda at: at.is_capital(at.first) and at.before != "the",
    "ordinal": _is_day_of_month,
    "holiday": lambda at: at.before != "#" and at.after not in _FESTIVE,
    "part of the day": _is_part_of_the_day,
    "any night": lambda at: at.before in ("at", "by") and not at.modifies(),
    "season": _is_season,
    "season and year": lambda at: at.after not in ("points", "feet"),
    "weekend": lambda at: at.before not in ("a", "per"),
    "not owned": lambda at: at.tag_before != "PRP$" or at.modifies(),  # his fifth century
    "share": _is_share,
}
