"""Choose which Monday or 2 July is meant: by the tense in news, by the last date in a story."""

from contextlib import suppress

from step.dates import meanings
from step.dates.names import Name, distance
from step.dates.periods import SIZE, Period, Unsettled, around
from step.times.mentions import Mention
from step.times.tenses import FUTURE, LIKELY_FUTURE, LIKELY_PAST, OPEN, PAST, PRESENT

_LOOK_BACK = {
    "week": {LIKELY_PAST: 5, OPEN: 3, LIKELY_FUTURE: 2, PRESENT: 0, FUTURE: 0},
    "month": {LIKELY_PAST: 22, OPEN: 15, LIKELY_FUTURE: 7, PRESENT: 0, FUTURE: 0},
    "year": {LIKELY_PAST: 250, OPEN: 182, LIKELY_FUTURE: 120, PRESENT: 10, FUTURE: 0},
}
"""How many days before today a weekday, a day of the month or a yearless date may lie."""
_STORY_LOOK_BACK = {"week": 0, "month": 5, "year": 150}
"""The same from the date that a story has reached, which mostly moves on."""
_LONGEST_EPISODE = 92


def _since(name: Name, day: int, days_back: int) -> Period:
    with suppress(Unsettled):
        return name.earliest(day - days_back)
    return name.closest(day)


def by_tense(name: Name, today: int, direction: int) -> Period:
    """ "Sank on Monday" is the last Monday, and "will return on Friday" the next Friday.

    As in a wire report, today's own weekday is today. "Thursday, June 6" needs no verb.
    """
    if name.weekday is not None and name.cycle == "year":
        return name.closest(today)
    if name.grain in ("quarter", "half") and direction < FUTURE:  # expects third-quarter losses
        direction = OPEN if direction > OPEN else min(direction, LIKELY_PAST)
    if direction == PAST:
        return name.latest(today)
    return _since(name, today, _LOOK_BACK[name.cycle][direction])


def under_heading(name: Name, heading: Period, direction: int) -> Period:
    """A day that stands alone may date a letter, which looks back, or a log, which goes on."""
    way = direction if name.cycle == "week" else max(direction, LIKELY_PAST)
    return by_tense(name, heading.first, way)


def in_story(name: Name, focus: Period, here: Mention) -> Period:
    """ "The siege began in May 1916. On 2 July the walls fell."."""
    if focus.grain == name.cycle:
        return name.inside(focus)
    if SIZE[focus.grain] > SIZE[name.cycle]:
        raise Unsettled(f"no {name.cycle} has been given")
    if here.marker == "since":
        return name.latest(focus.last)
    return _since(name, focus.first, _STORY_LOOK_BACK[name.cycle])


def in_episode(name: Name, focus: Mention | None, here: Mention) -> Period | None:
    """News too tells a story, where a date follows closely on the one in the sentence before."""
    if not (here.tense.is_past and name.cycle == "year" and focus and focus.period):
        return None
    if focus.meaning.needs in (meanings.WRITING, meanings.WEEKDAY):
        return None
    if here.sentence > focus.sentence + 1 or SIZE[focus.period.grain] > SIZE["month"]:
        return None
    period = name.earliest(focus.period.first)
    return period if period.first - focus.period.last <= _LONGEST_EPISODE else None


def this(name: Name, today: int, direction: int) -> Period:
    """ "This Friday" goes by the verb. "This June" is this year's, unless the verb denies it."""
    if name.cycle == "week":
        return name.latest(today) if direction < OPEN else name.earliest(today)
    period = name.closest(today)
    if distance(period, today) > SIZE["month"]:
        period = name.inside(around(today, "year"))
    if direction == PAST and period.first > today:
        return name.latest(today)
    return name.earliest(today) if direction == FUTURE and period.last < today else period
