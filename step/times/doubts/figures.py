"""Tell the numbers that are years, days and clocks from those that count or label something."""

from collections.abc import Callable

from step.dates.grammar.chapter import listed
from step.dates.grammar.dates import MONTHS, WEEKDAYS
from step.syntax.tree import NONE
from step.times.place import Place

DATING = listed(
    "in on since until till by from before after during through throughout between of for "
    "circa dated due effective ending ended starting beginning"
)
"""The words that bring in a date."""
_LABELS = listed(
    "$ \u00a3 \u20ac \u00a5 # \u00a7 + = usd eur gbp rs no no. nos. number suite room unit apt box "
    "floor flight route highway order invoice ticket case docket claim serial id code pin error "
    "port model version v build release section clause article chapter rule paragraph page p. pp. "
    "pages item line figure fig. table exhibit form resolution bill iso rfc ext extension tel "
    "phone courtroom building gate lot plot train bus batch apartment platform locker ward cell "
    "account policy part sku ref reference permit licence license badge station hall"
)
_MEASURES = listed(
    "% percent per pct million billion trillion bn mg ml kg g lb lbs km m cm mm ft feet foot "
    "metres meters miles yards acres tons tonnes pounds dollars euros yen points mph kph rpm hp "
    "kw mw mhz degrees people men times votes cc psi"
)
_STREETS = listed(
    "road rd rd. street st st. avenue ave ave. boulevard blvd blvd. lane drive way place parkway "
    "highway plaza terrace broadway"
)
_ROUGHLY = listed("about around some approximately roughly nearly almost than over only least all")
_AMOUNTS = listed("rise fall drop climb increase decrease grow reduce total amount score cost pay")
_CLOCKING = listed("at by until till from to before after around about since between and @ -")
_VERSES = listed("verse verses psalm genesis exodus matthew mark luke john acts romans")
_RATIOS = listed("ratio odds scale")
_DETERMINERS = ("DT", "PRP$", "POS")
_MODERN = range(1900, 2060)


def _counted(at: Place) -> int:
    """The plural noun that follows, past any adjectives: "2000 new pumps"."""
    tree = at.tree
    for token in range(at.stop, min(at.stop + 3, at.high)):
        if tree.tags[token] == "NNS":
            return token
        if tree.tags[token] not in ("JJ", "NN", "VBN", "NNP"):
            break
    return NONE


def _counts(at: Place) -> bool:
    """ "1950 workers", but not "in 1950 workers struck"."""
    if at.after in _MEASURES and at.after not in ("people", "men"):
        return True
    noun = _counted(at)
    return noun != NONE and at.tree.heads[at.stop - 1] == noun


def _is_label(at: Place) -> bool:
    """ "Suite 2010", "No. 5", "order number: 20190412"."""
    before = at.before
    return (at.tree.words[at.earlier(2)] if before in (".", ":") else before) in _LABELS


def _is_address(at: Place) -> bool:
    """ "1850 Quarry Road"."""
    for token in range(at.stop, min(at.stop + 4, at.high)):
        if not at.is_capital(token):
            return False
        if at.tree.words[token] in _STREETS and token > at.stop:
            return True
    return False


def is_plain_number(at: Place) -> bool:
    """It counts nothing that follows: "June 5", but not "in June 5 ships sank"."""
    return not _counts(at) and at.after not in ("hundred", "thousand")


def _is_year(at: Place) -> bool:
    tree, before, word = at.tree, at.before, at.first_word
    if _is_label(at) or _is_address(at) or (before.isdigit() and len(before) > 2):
        return False
    if before == "at" and not at.is_name(at.later()):
        return False
    if len(word) > 4 and at.stop == at.first + 1 and word[0].isdigit():
        return _are_years(at)
    is_modern = not word.isdigit() or int(word) in _MODERN
    is_round = word.endswith("00")
    if _counts(at):
        if at.after in _MEASURES or before in _ROUGHLY:
            return False
        if at.tag_before in _DETERMINERS:  # the 1996 elections
            return is_modern or not is_round
        is_opening = before in DATING and at.first == at.low + 1  # In 1950 workers struck
        is_object = at.tag_before[:2] == "VB" or before in ("and", "with")
        return is_opening or (is_modern and not is_round and not is_object)  # of 1988 results
    if before == "to" and tree.lemmas[tree.heads[at.first]] in _AMOUNTS:
        return is_modern and not is_round
    if before in _ROUGHLY and before not in ("around", "about"):
        return not is_round and is_modern
    is_listed = before in ("", "(", "the", "to", "and", "or", ",", "-", "--", "early", "late")
    return is_modern or before in DATING or (is_listed and not is_round)


def _are_years(at: Place) -> bool:
    """ "1914-18", but not "pages 1914-18"."""
    return not _is_label(at) and at.after not in _MEASURES


def _is_closing_year(at: Place) -> bool:
    """ "On June 5, 2019", but not "on June 5, 2000 soldiers landed"."""
    return not (at.last_word.endswith("00") and _counts(at) and at.tag_before not in _DETERMINERS)


def _is_early_year(at: Place) -> bool:
    """ "On 25 December 800, he was crowned", but not "on 25 December 800 men fell"."""
    is_closed = at.tag_after in ("", ".", ",", ":", "-RRB-", "DT", "PRP") or at.after in DATING
    return is_closed and at.after != "of"


def _is_short_year(at: Place) -> bool:
    """'98, but not '98' or 5'10."""
    return at.after != "'" and at.tag_before != "CD" and not _counts(at)


def _is_spoken_year(at: Place) -> bool:
    """ "Nineteen ninety-six", and "in two thousand and five"."""
    is_dated = at.before in ("in", "since", "year") or any(
        at.tree.words[at.earlier(steps)] in MONTHS for steps in (1, 2, 3)
    )
    return not _counts(at) and (is_dated or at.first_word == "nineteen")


def _is_era(at: Place) -> bool:
    """ "AD 79", but not "the ad 3 times"."""
    spelled = "".join(map(at.spelling, range(at.first, at.stop)))
    return not spelled.islower() or "ad" not in spelled


def _is_date_in_figures(at: Place) -> bool:
    return not _is_label(at)


def _is_dated(at: Place) -> bool:
    """ "On 2/17" and "Date: 20190412", but not "2/3 of them", "open 24/7" or "version 1.2.10"."""
    before = at.tree.words[at.earlier(2)] if at.before == ":" else at.before
    is_brought_in = before in DATING or before in ("date", "to", "and", "expires", "born")
    is_brought_in |= before in WEEKDAYS or (at.first_word[0] == "0" and "/" in at.first_word)
    is_share = before in ("of", "for", "in", "by", "to", "and", "from") and len(at.first_word) < 4
    return (
        is_brought_in
        and not is_share
        and at.first_word not in ("24/7", "20/20")
        and at.after != "of"
        and not _counts(at)
    )


def _is_clock(at: Place) -> bool:
    """ "At 14:05", but not "John 3:16" or "a time of 2:05"."""
    is_timed = at.before in ("of", "in") and at.first_word[0] != "0" and at.first_word[1:2] == ":"
    is_ratio = (
        not _RATIOS.isdisjoint(at.tree.words[at.low : at.high]) and at.before not in _CLOCKING
    )
    return not (at.before in _VERSES or is_timed or is_ratio or _is_label(at))


def _is_packed_clock(at: Place) -> bool:
    """ "At 0630", and "at 1405, the engine failed"."""
    word, tree = at.first_word, at.tree
    if len(word) != 4 or not word.isdigit() or _counts(at) or _is_address(at):
        return False
    if word[0] == "0":
        return at.before in _CLOCKING and at.tag_after != "CD"
    lead = at.earlier(2) if at.before in ("about", "around", "approximately") else at.earlier()
    return tree.words[lead] == "at" and lead == at.low


def _is_clock_in_hours(at: Place) -> bool:
    """ "At 1405 hours", but not "1200 hours of flying"."""
    is_brought_in = at.before in _CLOCKING or at.before in ("approximately", ",")
    is_padded = at.first_word[0] == "0" or ":" in at.first_word
    return is_padded or (is_brought_in and at.after != "of" and len(at.first_word) >= 4)


def _is_half_of_the_day(at: Place) -> bool:
    """ "5 am", but not "of the 5 am I the last"."""
    return at.last_word != "am" or at.after != "i" or at.before in _CLOCKING


def _is_hour(at: Place) -> bool:
    """ "At eight this evening", but not "they arrested eight this evening"."""
    return at.tag_before[:2] != "VB" or at.tree.lemmas[at.earlier()] == "be"


def _is_first_day(at: Place) -> bool:
    """ "5-7 May", but not "rose by 5 to 7 May"."""
    return not _is_label(at) and at.before not in ("aged", "age")


def _is_decade(at: Place) -> bool:
    """ "The sixties", but not "in his sixties" or "temperatures in the 90s"."""
    words = at.tree.words
    lead = next((t for t in map(at.earlier, (1, 2, 3)) if words[t] not in _STAGES), NONE)
    if any(len(word) > 4 and word[:4].isdigit() for word in at.words):
        return True
    is_measured = not _WEATHER.isdisjoint(words[at.low : at.high])
    is_bare = at.stop == at.first + 1 and not at.first_word.startswith(("'", "mid"))
    is_owned = at.tree.tags[lead] == "PRP$"
    return not is_owned and not is_measured and (not is_bare or words[lead] in ("the", "'"))


_STAGES = listed("early mid late -")
_WEATHER = listed("temperature temperatures highs lows degrees humidity")

TESTS: dict[str, Callable[[Place], bool]] = {
    "number": is_plain_number,
    "year": _is_year,
    "years": _are_years,
    "closing year": _is_closing_year,
    "early year": _is_early_year,
    "short year": _is_short_year,
    "spoken year": _is_spoken_year,
    "era": _is_era,
    "one word": lambda at: at.stop == at.first + 1,
    "circa": lambda at: not _counts(at),
    "figures": _is_date_in_figures,
    "few figures": _is_dated,
    "clock": _is_clock,
    "packed clock": _is_packed_clock,
    "hours": _is_clock_in_hours,
    "half": _is_half_of_the_day,
    "hour": _is_hour,
    "first day": _is_first_day,
    "decade": _is_decade,
}
