"""Tell the words that name a time from their twins: "May", "the sun", "a second", "the fall"."""

from collections.abc import Callable

from step.syntax.mood import FINITE
from step.syntax.tree import NONE
from step.times.doubts.figures import DATING, is_plain_number
from step.times.grammar.chapter import listed
from step.times.place import Place
from step.times.tenses import OPEN, tense_of

_STEPS = listed("last next this early late mid every each that following previous coming")
_VERB_MONTHS = listed("may march mar august")
_GIVEN_NAMES = listed("april may june august jan march")
_TITLES = listed("mr mr. mrs mrs. ms ms. miss dr dr. aunt lady")
_WORD_WEEKDAYS = listed("sat sun wed mon weds")
_PAPERS = listed("times telegraph mail news post mirror express herald show journal star school")
_OFFSETS = listed("ago later earlier before after from")
_SPECIFYING = listed("of that when after before following")
_FESTIVE = listed("island tree trees egg eggs shopping season card cards present presents lights")
_STRETCHING = listed("over for during within in throughout")
_NOMINAL = ("DT", "PRP", "PRP$", "NN", "NNS", "NNP", "NNPS", "CD", "JJ", "VBG", "WP", "EX")
_COMMON = ("NN", "NNS", "JJ", "JJS")


def _has_cue(at: Place) -> bool:
    return at.before in DATING or at.before in _STEPS


def _modifies(at: Place) -> bool:
    """It hangs on a noun that follows: "a second attempt", "the quarter mile"."""
    tree = at.tree
    return at.tag_after in _COMMON and at.stop <= tree.heads[at.stop - 1] < at.stop + 3


def _is_month(at: Place) -> bool:
    """ "In May", but not "may end", "Theresa May" or "April Foods"."""
    word, tree = at.first_word, at.tree
    if not word.isalpha():
        return True
    if not at.is_capital(at.first) and word in _VERB_MONTHS:
        is_verb = word == "may" and (at.before == "this" or at.tag_after in ("VB", "RB"))
        return _has_cue(at) and not is_verb and at.before not in ("that", "each", "for", "of")
    if word not in _GIVEN_NAMES:
        return len(word) > 3 or _has_cue(at) or at.tag_after == "CD" or at.tag_before == "CD"
    if at.before in ("in", "since", "until", "during", "last", "next", "early", "late"):
        return True
    if at.before == "#" or (
        at.tag_before in ("DT", "PRP$", "``") and at.tag_after[:2] not in ("NN", "JJ")
    ):
        return False
    if word == "march" and at.is_capital(at.earlier()) and at.earlier() > at.low:
        return False
    if at.before in _TITLES or tree.tags[at.first] in ("MD", "VB"):
        return False
    if at.is_name(at.later()) or (at.is_name(at.earlier()) and tree.heads[at.first] < at.first):
        return False
    is_person = tree.relations[at.first] in ("nsubj", "flat", "vocative", "iobj", "appos")
    return _has_cue(at) or not (is_person or at.after in ("'s", "on") or at.first == at.low)


def _month_token(at: Place) -> int:
    words = at.tree.words
    return next((t for t in range(at.first, at.stop) if words[t] in _VERB_MONTHS), NONE)


def _is_month_beside_number(at: Place) -> bool:
    """ "5 May", but not "clause 5 may apply" or "they march 20 miles"."""
    month = _month_token(at)
    if month == NONE or at.is_capital(month):
        return True
    return at.tree.tags[month] != "MD" and at.tag_after not in ("VB", "RB", "NNS")


def _is_month_and_day(at: Place) -> bool:
    """ "On June 5 ships sank" has a day, and "in June 5 ships sank" has none."""
    is_count = at.before == "in" or at.after in ("%", "percent", "million", "billion", "per")
    return _is_month_beside_number(at) and (not is_count or is_plain_number(at))


def _is_month_and_spelled_day(at: Place) -> bool:
    """ "On June five", but not "in June five died"."""
    is_in_date = at.tag_after == "CD" or at.tree.words[at.earlier()].endswith("day")
    return is_in_date or (at.before in ("on", "until", "since", "by") and is_plain_number(at))


def _is_weekday(at: Place) -> bool:
    """ "On Sun", but not "the sun", "he sat" or "the Sunday Times"."""
    if at.first_word in _WORD_WEEKDAYS:
        is_brought_in = at.before in ("on", "this", "next", "last", "every", "until", "by")
        return is_brought_in or (at.after in ("night", "morning") and at.before != "the")
    return at.before != "#" and not (at.after in _PAPERS and at.is_capital(at.stop))


def _is_abbreviation(at: Place) -> bool:
    """ "Wed. 5 May", but not "in the sun. 5 May was hot"."""
    return at.is_capital(at.first) and at.before != "the"


def _is_day_of_month(at: Place) -> bool:
    """ "On the 4th", but not "on the 4th floor" or "the second of three"."""
    is_brought_in = at.before in ("on", "by", "until", "till", "since", "from", "before", "after")
    is_closed = at.tag_after not in ("NN", "NNS", "NNP", "NNPS", "JJ", "CD", "HYPH")
    is_spelled = at.last_word in ("first", "second", "third")
    return is_brought_in and is_closed and at.after not in ("of", "and") and not is_spelled


def _is_unnamed(at: Place) -> bool:
    """ "Today", but not "USA Today" or "the Daily Mail"."""
    if at.first == at.low or not at.spelling(at.first).istitle():
        return True
    return not (at.is_name(at.earlier()) or at.is_name(at.later()))


def _is_near(at: Place) -> bool:
    """ "Last week", but not "his last week" or "the last night of the tour"."""
    return at.first_word == "this" or (at.tag_before != "PRP$" and at.before not in ("the", "'s"))


def _has_no_object(at: Place) -> bool:
    """ "Two days before, he left", but not "two days before he left"."""
    if at.tag_after not in _NOMINAL:
        return at.after not in ("of", "that", "when", '"', "being")
    is_opening = at.first == at.low and at.tree.relations[at.stop - 1] == "advmod"
    return is_opening and at.tag_after != "VBG"


def _is_part_of_the_day(at: Place) -> bool:
    """ "In the morning" and, in a caption, "a rainy afternoon". Not "a night club"."""
    if _modifies(at) or at.after == "of" or at.tag_after in ("DT", "PRP") or at.before == "good":
        return False
    if at.before in DATING or at.before in ("at", "around"):
        return _is_unnamed(at)
    return at.last_word[-1] != "s" and FINITE.isdisjoint(at.tree.tags[at.low : at.high])


def _is_lone_unit(at: Place) -> bool:
    """ "A long day", but not "Green Day", "the fiscal year" or "the second day of the war"."""
    if at.first_word not in ("day", "week", "month", "hour") or at.is_name(at.first):
        return False
    if at.tag_before not in ("JJ", "NN", "VBG", "NNP") or at.after in ("of", "after", "before"):
        return False
    determiner = at.tree.words[at.tree.child(at.first, "det")]
    return determiner not in ("the", "this", "that", "every", "each", "any")


def _is_frequency(at: Place) -> bool:
    """ "Daily", but not "the Daily Mail", "a Paris daily" or "the quarterly dividend"."""
    if at.first_word == "quarterly" and at.tag_after in _COMMON:
        return False
    return _is_unnamed(at) and not at.tree.is_noun(at.first) and not at.is_name(at.later())


def _is_unit(at: Place) -> bool:
    """ "Two quarters", but not "three quarters of them" or "every second child"."""
    word = at.last_word.rpartition("-")[2]
    if word in ("quarter", "quarters"):
        return at.after != "of" and not _modifies(at) and "-" not in at.last_word
    if len(at.first_word) == 4 and at.first_word.isdigit() and word[-1] != "s":  # 1990 year-end
        return False
    return word != "second" or at.first_word not in ("every", "each") or not _modifies(at)


def _is_one_unit(at: Place) -> bool:
    """ "A week", but not "a second attempt", "a quarter of them" or "$5 a week"."""
    if at.last_word in ("second", "quarter"):
        is_brought_in = at.before in ("for", "within", "in", "after", "than", "just")
        return (is_brought_in or at.after in ("later", "ago")) and _is_closed(at)
    is_rate = at.tag_before in ("CD", "NNS") and at.after not in _OFFSETS
    return not is_rate and not (at.last_word == "minute" and _modifies(at))


def _is_closed(at: Place) -> bool:
    return at.tag_after not in _COMMON and at.after != "of"


def _is_bare_units(at: Place) -> bool:
    """ "For weeks", but not "the minutes", "his quarters" or "in those days"."""
    if at.first_word in ("quarters", "mos", "secs"):
        return at.tag_before == "JJ" and at.before in ("recent", "coming")
    is_timed = at.before in ("for", "within", "in", "after", "just", "only", "take", "took", "of")
    is_offset = at.after in _OFFSETS
    return is_timed or is_offset or (at.tag_before not in _NOMINAL and at.first_word != "minutes")


def _is_bound(at: Place) -> bool:
    """ "For over two years", but not "spread over two years" or "talk about two days"."""
    if at.first_word in ("over", "under"):
        return at.tag_before in ("IN", "RB") or at.tree.relations[at.first] == "advmod"
    return True


def _is_no_age(at: Place) -> bool:
    """ "Ten years", but not "ten years old"."""
    is_aged = at.after == "of" and at.tree.words[at.later(2)] == "age"
    return at.after not in ("old", "older", "younger", "-") and not is_aged and at.before != "aged"


def _is_stretch(at: Place) -> bool:
    """ "Over the next year" is a length, and "the next year, he left" a date."""
    if at.after == "of":
        return False
    return at.words[1] in ("past", "last") or at.before in _STRETCHING


def _is_step(at: Place) -> bool:
    """ "That year", but not "said that year-end sales rose" or "over the next year"."""
    if at.first_word == "that":
        return at.tree.tags[at.first] == "DT" or at.before in DATING
    return not (at.stop == at.first + 3 and at.words[1] in ("next", "coming") and _is_stretch(at))


def _is_the_unit(at: Place) -> bool:
    """ "During the month", but not "the day he left" or "the year of the flood"."""
    if at.after in _SPECIFYING or at.tag_after in ("PRP", "DT", "NNP") or _modifies(at):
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
    if word == "soon":
        is_told = tense_of(at.tree, at.first, "").direction < OPEN
        return not is_told and at.after not in ("as", "after", "afterward") and at.before != "as"
    if word == "future":
        return at.before != "a"
    return True


def _is_season(at: Place) -> bool:
    """ "In the fall", but not "the fall of Rome", "a coil spring" or "prices fall"."""
    word = at.last_word
    if word not in ("fall", "spring"):
        return at.tag_before != "DT" or at.before in ("the", "this", "that", "every", "each")
    if word == "fall" and at.after in ("of", "in", "from"):
        return at.before in ("last", "next", "this") and at.after != "of"
    is_timed = at.before in _STEPS or at.before in ("in", "until", "since", "by", "during")
    is_timed |= at.before in ("throughout", "over", "for", "through") and at.first_word == "the"
    return is_timed or (word == "spring" and at.tag_before not in ("DT", "JJ", "NN", "TO", "MD"))


def _is_season_of_year(at: Place) -> bool:
    """ "The fall of 1989", but not "prices fall 2000 points"."""
    return not at.tree.is_verb(at.first) and at.after not in ("points", "feet")


def _is_share(at: Place) -> bool:
    """ "In the third quarter", but not "the second half of the film"."""
    if "half" in at.last_word:
        return not _GAMES.intersection(at.tree.words[at.low : at.high]) and at.after != "of"
    is_game = not _GAMES.isdisjoint(at.tree.words[at.low : at.high])
    return not is_game and not at.last_word.startswith("h")


_GAMES = listed("goal goals scored game match touchdown yards penalty ball minute minutes lead")

TESTS: dict[str, Callable[[Place], bool]] = {
    "month": _is_month,
    "month and day": _is_month_and_day,
    "month and spelled day": _is_month_and_spelled_day,
    "day and month": _is_month_beside_number,
    "month and year": lambda at: _is_month_beside_number(at) and at.after not in ("%", "feet"),
    "year first": lambda at: at.before != "in" or at.stop == at.first + 1,
    "weekday": _is_weekday,
    "abbreviation": _is_abbreviation,
    "ordinal": _is_day_of_month,
    "name": _is_unnamed,
    "holiday": lambda at: at.before != "#" and at.after not in _FESTIVE,
    "last": _is_near,
    "no object": _has_no_object,
    "part of the day": _is_part_of_the_day,
    "any night": lambda at: at.before in ("at", "by") and not _modifies(at),
    "frequency": _is_frequency,
    "lone unit": _is_lone_unit,
    "ended": lambda at: at.after in ("ended", "ending") and at.last_word != "quarter",
    "this time": lambda at: at.before in ("at", "by") and at.after not in ("of", "last", "next"),
    "unit": _is_unit,
    "one unit": _is_one_unit,
    "units": _is_bare_units,
    "bound": _is_bound,
    "age": _is_no_age,
    "stretch": _is_stretch,
    "step": _is_step,
    "the unit": _is_the_unit,
    "offset": _is_offset,
    "adverb": lambda at: at.tag_after not in _COMMON,
    "edge": lambda at: at.after != "of",
    "about": lambda at: at.first_word == "circa" or at.tag_before in ("IN", "", ","),
    "back": lambda at: at.after not in ("to", "in", "into", "on", "at", "home"),
    "in": lambda at: at.before == "in",
    "reference": _is_reference,
    "noun": lambda at: _is_closed(at) and at.tag_after != "CD",
    "season": _is_season,
    "season and year": _is_season_of_year,
    "weekend": lambda at: at.before not in ("a", "per"),
    "share": _is_share,
}
