"""A timeline as one page that works offline."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from step.formats.html.pages import template
from step.formats.readings import attribution
from step.timelines import wording
from step.timelines.axis import bars
from step.timelines.entry import Entry, Mention, Timeline
from step.timelines.listings import bounds

_TICKS = 5


class _Group(NamedTuple):
    """The entries of one date. `month` is empty for whole years."""

    year: str
    month: str
    dates: str
    entries: list[Entry]


def _groups(timeline: Timeline) -> Iterator[_Group]:
    for (earliest, latest), entries in groupby(timeline, bounds):
        year, month, _ = wording.parts(earliest or latest)
        is_years = wording.grain(earliest, latest) == wording.YEAR
        yield _Group(
            year=wording.year_name(year),
            month="" if is_years else wording.MONTHS[month - 1],
            dates=wording.dates(earliest, latest),
            entries=list(entries),
        )


def _nested(
    groups: Iterator[_Group],
) -> Iterator[tuple[str, Iterator[tuple[str, Iterator[_Group]]]]]:
    for year, own in groupby(groups, lambda group: group.year):
        yield year, groupby(own, lambda group: group.month)


def _marked(mention: Mention) -> Markup:
    """The sentence, with its event and the words that date it marked."""
    pieces: list[str] = []
    text, done = mention.sentence, 0
    for *span, tag in sorted([(mention.start, mention.end, "mark"), (*mention.time, "u")]):
        start, end = (place - mention.sentence_start for place in span)
        if done <= start and end <= len(text):
            pieces += escape(text[done:start]), f"<{tag}>", escape(text[start:end]), f"</{tag}>"
            done = end
    return Markup("".join([*pieces, escape(text[done:])]))


def page(timeline: Timeline) -> Iterator[str]:
    axis = bars(timeline)
    # A name under the last few bars would run off the page.
    named = [number for number, bar in enumerate(axis) if bar.tick and number <= 0.85 * len(axis)]
    return template("timeline.html", Path(__file__).with_name("templates")).generate(
        summary=wording.summary(timeline),
        statuses=wording.STATUS_WORDS,
        counts=Counter(entry.status for entry in timeline),
        bars=axis,
        tallest=max((bar.stop - bar.first for bar in axis), default=1),
        ticks=named[:: -(-len(named) // _TICKS) or 1],
        years=_nested(_groups(timeline)),
        headline=wording.headline,
        attribution=attribution,
        marked=_marked,
    )
