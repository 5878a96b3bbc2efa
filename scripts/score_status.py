"""Score status against the corpora that say how surely each event happened."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import corpora
import step
from step import Document, Event
from step.studies.scoring import Score

SURE, SURE_IN_NEWS = 1.5, 2.5


class Judged(NamedTuple):
    happened: float
    event: Event
    text: str


def judged(name: str, keep_events: bool) -> Iterator[Judged]:
    """The corpus's events that we find, or with `keep_events` all of them."""
    records = corpora.records(f"factuality/{name}")
    given = (
        Document(r["text"], [Event(e["start"], e["end"], e["text"], "EVENT") for e in r["events"]])
        for r in records
    )
    tagged = step.load().tag_many(given, relations=True, keep_events=keep_events)
    for record, document in zip(records, tagged, strict=True):
        ratings = {event["start"]: event["happened"] for event in record["events"]}
        for event in document.events:
            if event.start in ratings:
                yield Judged(ratings[event.start], event, document.text)


def on_the_web(name: str = "uds-dev") -> dict[str, float]:
    sure = [each for each in judged(name, keep_events=False) if abs(each.happened) >= SURE]
    unreal = np.array([each.happened < 0 for each in sure])
    doubted = np.array([each.event.status != "ACTUAL" for each in sure])
    return {
        "events": len(sure),
        "F1 of not ACTUAL": Score.of(np.array([unreal & doubted, doubted, unreal]).T).f1,
        "ACTUAL that happened": float((~unreal[~doubted]).mean()),
    }


def in_the_news(name: str = "uw-dev") -> dict[str, float]:
    """On the corpus's own spans, as `net` has seen its articles. Status reads none of `net`."""
    events = list(judged(name, keep_events=True))
    sure = [str(each.event.status) for each in events if each.happened >= SURE_IN_NEWS]
    actual = [each.happened > 0 for each in events if each.event.status == "ACTUAL"]
    return {
        "events": len(sure),
        "ACTUAL or EXPECTED": float(np.isin(sure, ["ACTUAL", "EXPECTED"]).mean()),
        "ACTUAL that happened": float(np.mean(actual)),
    }


if __name__ == "__main__":
    print("uds-dev", on_the_web())
    print("uw-dev", in_the_news())
