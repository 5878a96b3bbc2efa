import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import NegativeCycleError, bellman_ford, csgraph_from_dense

import cases
from step import Event
from step.dates.values import day_number
from step.relations.chronology import Chronology
from step.relations.prepositions import EARLIEST, LATEST

CASES = """\
She has [lived] there since 2015.	when=2015-01-01.. link=OVERLAP-OR-AFTER
She [ran] the mill until 1990.	when=..1990-12-31 link=BEFORE-OR-OVERLAP
She did not [leave] until 1990.	when=1990-01-01..1990-12-31
The mill [closed] between 1990 and 1992.	when=1990-01-01..1992-12-31
On or about June 5, 2019, the tenant [signed] the lease.	when=2019-06-05..2019-06-05
7. On or about June 5, 2019, Officer Diaz [stopped] the car.	when=2019-06-05..2019-06-05
(12) From in or about 2015 through in or about 2019, Diaz [ran] it.	when=2015-01-01..2019-12-31
May 2, 2020: The mill [closed].	when=2020-05-02..2020-05-02
3. 2 May 2020 - He resigned and [sold] his shares.	when=2020-05-02..2020-05-02
1990-1995: She [taught] at Yale.	when=1990-01-01..1995-12-31
2020-05-02 09:14 The pump [failed].	when=2020-05-02..2020-05-02
June 3, 2025: The board will [vote].	when=2025-06-03..2025-06-03
May 2, 2020: He [left] in April.	when=2020-04-01..2020-04-30
1990: In June she [left].	when=1990-06-01..1990-06-30
May 2, 2020: The mill will [close].	when=
May 2, 2020: The mill has [closed].	when=
May 2, 2020: Today we [left] the camp.	when=
She must [pay] on or before May 3, 2020.	when=..2020-05-03 lemma=pay
She was born in 1968 and [studied] law.	when=
A storm closed the port last week and [sank] two boats.	when=2024-03-04..2024-03-10
He died on Monday after his car [crashed].	when=..2024-03-11
The tenant stopped [paying] rent in 2020.	when=
A bomb exploded on Monday, [killing] five people.	when=2024-03-11..2024-03-11
Monday's [explosion] shook the town.	when=2024-03-11..2024-03-11
The [vote] is scheduled for June 5.	when=2024-06-05..2024-06-05 status=EXPECTED
The minister said on Monday that the plant had [closed].	when=
The minister [said] that the plant had closed in 2019.	when=
Sales [rose] more than last year.	when=
She [won] the title in 1990 and 1994.	when=1990-01-01..1994-12-31
He [worked] there for three years.	when= link=OVERLAP
He [fell] ill and later died.	before=died"""


@pytest.mark.parametrize("line", CASES.splitlines())
def test_a_date_holds(net, line):
    assert cases.faults(net, line) == []


def is_consistent(bounds, orders):
    """Whether moments exist that meet it all: difference constraints, with 1000 moments a day."""
    origin = len(bounds)
    most = np.full((origin + 1, origin + 1), np.inf)
    for node, (low, high) in enumerate(bounds):
        most[origin, node], most[node, origin] = 1000 * high + 999, -1000 * low
    for source, target, label in orders:
        if label != "AFTER":
            most[target, source] = min(most[target, source], -(label == "BEFORE"))
        if label != "BEFORE":
            most[source, target] = min(most[source, target], -(label == "AFTER"))
    try:
        bellman_ford(csgraph_from_dense(most, null_value=np.inf), indices=origin)
    except NegativeCycleError:
        return False
    return True


def test_the_oracle_sees_contradictions():
    assert is_consistent([(0, 0), (0, 0)], [(0, 1, "BEFORE")])
    assert not is_consistent([(1, 1), (0, 0)], [(0, 1, "BEFORE")])
    assert not is_consistent([(0, 9), (0, 9)], [(0, 1, "BEFORE"), (0, 1, "AFTER")])


LABELS, EVENTS = st.sampled_from(["BEFORE", "AFTER", "OVERLAP"]), st.integers(0, 5)
BOUNDS = st.just([EARLIEST, LATEST]) | st.lists(st.integers(0, 6), min_size=2, max_size=2).map(
    sorted
)


@given(
    st.lists(BOUNDS, min_size=6, max_size=6),
    st.none() | st.integers(0, 6),
    st.dictionaries(EVENTS, LABELS),
    st.lists(st.tuples(EVENTS, EVENTS, LABELS), min_size=8, max_size=20),
)
def test_what_a_chronology_admits_is_consistent(bounds, today, to_writing, between):
    chronology = Chronology(*map(list, zip(*bounds, strict=True)), today)
    orders = [
        (n, 6, label) for n, label in to_writing.items() if chronology.admit_to_writing(n, label)
    ]
    orders += [link for link in between if chronology.admit(*link)]
    assert is_consistent([*bounds, (EARLIEST, LATEST) if today is None else (today, today)], orders)


CLAUSES = st.sampled_from(["she left", "he will win", "it opens", "they said it had sunk"])
TIMES = st.sampled_from(["", " in 1990", " in 2030", " before 2001", " after 2024", " on Monday"])
JOINTS = st.sampled_from([". ", " before ", " after ", " and then ", ". Later "])


@given(
    st.lists(st.tuples(CLAUSES, TIMES, JOINTS).map("".join), max_size=8).map("".join),
    st.sampled_from([None, "2024-03-13"]),
)
def test_a_documents_links_never_contradict_its_dates_or_each_other(net, text, date):
    def days(first, last):
        return day_number(first) if first else EARLIEST, day_number(last) if last else LATEST

    document = net.tag(text, relations=True, date=date)
    place = {id(mark): number for number, mark in enumerate([*document.events, None])}
    whens = [event.when for event in document.events]
    bounds = [days(w and w.earliest, w and w.latest) for w in whens] + [days(date, date)]
    orders = [
        (place[id(link.source)], place[id(link.target)], link.label)
        for link in document.relations
        if link.target is None or isinstance(link.target, Event)
    ]
    assert is_consistent(bounds, orders)
