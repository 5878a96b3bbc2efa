import datetime

import pytest

import step
from step import Document, StepError
from step.timelines import wording
from step.timelines.axis import bars
from step.timelines.entry import Entry

DATE = "2021-09-16"
STORY = [
    "The navy seized two trawlers on Tuesday, officials said.",
    "The owner failed to pay the fine in 2019. The court will hear the case in October.",
    "The harbour opened in 1887. Nobody complained.",
]


def lines(*texts, **options):
    entries = step.timeline(texts, date=DATE, **options)
    return [(e.earliest, e.subject, e.lemma, e.object, e.status) for e in entries]


def test_happenings_are_sorted_and_speakers_are_not_entries():
    assert lines(*STORY) == [
        ("1887-01-01", "The harbour", "open", None, "ACTUAL"),
        ("2019-01-01", "The owner", "pay", "the fine", "NEGATED"),
        ("2021-09-14", "The navy", "seize", "two trawlers", "ACTUAL"),
        ("2021-10-01", "The court", "hear", "the case", "EXPECTED"),
    ]


def test_an_entry_says_who_says_so_and_where():
    (entry,) = step.timeline([Document("It rained. " + STORY[0], id="a", date=DATE)])
    assert entry.to_dict() == {
        "earliest": "2021-09-14",
        "latest": "2021-09-14",
        "lemma": "seize",
        "status": "ACTUAL",
        "subject": "The navy",
        "object": "two trawlers",
        "speaker": "officials",
        "mentions": [{"id": "a", "start": 20, "end": 26, "text": "seized", "sentence": STORY[0]}],
    }


def test_tagged_and_untagged_documents_give_the_same(net):
    tagged = list(net.tag_many(STORY[:2], relations=True, date=DATE))
    assert lines(*tagged, STORY[2]) == lines(*STORY)
    assert tagged[0].id is None


def test_what_was_told_of_on_a_day_had_happened_by_then():
    (entry,) = step.timeline(["Police said on Monday that the driver had fled."], date=DATE)
    assert (entry.earliest, entry.latest, entry.lemma) == (None, "2021-09-13", "flee")


def test_what_cannot_be_dated_is_counted():
    timeline = step.timeline([Document("It sank on Monday.", date=DATE), "It sank on Monday."])
    assert wording.summary(timeline) == (
        "1 entry from 2 documents; 1 document had no date, and 1 of 2 events could not be dated"
    )


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        (STORY[0], "Two trawlers were seized by the navy on 14 September.", 1),
        (STORY[0], "The navy seized three trawlers on Tuesday.", 2),
        (STORY[0], "The navy seized two trawlers on Monday.", 2),
        (STORY[0], "The navy did not seize two trawlers on Tuesday.", 2),
        (STORY[0], "The police seized two trawlers on Tuesday.", 2),
        ("Acme purchased the mill in 2019.", "We regret Acme's 2019 purchase of the mill.", 1),
        (
            "Police arrested two men in Leeds on Monday.",
            "Police arrested two men in York on Monday.",
            2,
        ),
        ("He resigned on Monday, sadly.", "He resigned on Monday.", 2),
        ("The US economy grew in 2019.", "The Dutch economy grew in 2019.", 2),
        ("Sales fell sharply in 2019.", "Sales fell in 2019.", 2),
    ],
)
def test_mentions_merge_only_when_all_agrees(one, other, count):
    timeline = step.timeline([one, other], date=DATE)
    assert len(timeline) == count
    assert sorted(mention.id for entry in timeline for mention in entry.mentions) == [1, 2]


@pytest.mark.parametrize(
    ("options", "lemmas"),
    [
        ({"about": "TRAWLERS navy"}, ["seize"]),
        ({"about": "nav"}, []),
        ({"start": "2019-12", "end": datetime.date(2021, 9, 30)}, ["pay", "seize"]),
        ({"end": "2018"}, ["open"]),
        ({"status": "negated, expected"}, ["pay", "hear"]),
    ],
)
def test_filters(options, lemmas):
    assert [line[2] for line in lines(*STORY, **options)] == lemmas


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "03/04/2020"}, "more than one day"),
        ({"end": "2020-13"}, "no year or month"),
        ({"start": "2021", "end": "2020"}, "swap them"),
        ({"status": "true"}, "ACTUAL"),
        ({"about": "?"}, "a word in it"),
    ],
)
def test_a_bad_filter_is_refused(options, message):
    with pytest.raises(StepError, match=message):
        step.timeline([], **options)


def test_one_text_is_not_taken_for_many():
    with pytest.raises(StepError, match="pass a list"):
        step.timeline(STORY[0])


@pytest.mark.parametrize(
    ("earliest", "latest", "words"),
    [
        ("1919-01-01", "1924-12-31", "1919 to 1924"),
        ("2020-02-01", "2020-02-29", "February 2020"),
        ("2021-07-01", "2021-09-30", "July to September 2021"),
        ("2021-08-30", "2021-09-05", "30 August to 5 September 2021"),
        ("2015-01-01", None, "2015 or later"),
        ("-0043-03-15", "-0043-03-15", "15 March 44 BC"),
    ],
)
def test_dates_are_as_exact_as_the_text(earliest, latest, words):
    assert wording.dates(earliest, latest) == words


def test_the_axis_holds_every_entry_once_and_sets_outliers_aside():
    days = ["1066-10-14", *(f"2020-03-{n % 30 + 1:02}" for n in range(90)), "2500-01-01"]
    axis = bars([Entry(day, day, "go", "ACTUAL", None, None, None) for day in sorted(days)])
    assert [(bar.name, bar.stop - bar.first) for bar in axis] == [
        ("Earlier", 1),
        *((f"{day} March 2020", 3) for day in range(1, 31)),
        ("Later", 1),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The union called the strike off in 1990.", ("The union", "called off", "the strike")),
        ("The mill was bought by Acme in 1990.", ("The mill was", "bought", "by Acme")),
        ("The town failed to mend it in 1990.", ("The town failed to", "mend", "it")),
        ("The town, a small one, did not mend it in 1990.", ("The town did not", "mend", "it")),
        ("She won't return in 2090.", ("She won't", "return", "")),
        ("The town, a small one, mended it in 1990.", ("The town", "mended", "it")),
        ("The tenant stopped paying rent in 1990.", ("The tenant", "stopped", "paying rent")),
        ("In 1990 she entered into a contract.", ("she", "entered", "into a contract")),
        ("She was elected to the Senate in 1990.", ("She was", "elected", "to the Senate")),
        ("She died in 1990 of pneumonia, aged 80.", ("She", "died", "of pneumonia")),
        ("In 1990 she fled to Rome after the war.", ("she", "fled", "to Rome")),
        ("In 1990 she met with oil and gas firms.", ("she", "met", "with oil and gas firms")),
        ("In 1990 she fled to Rome and her son was a boy.", ("she", "fled", "to Rome")),
        ("In 1990 it fell by more than 1,000 tons.", ("it", "fell", "by more than 1,000 tons")),
        ("In 1990 it rose to a peak since 1980.", ("it", "rose", "to a peak since 1980")),
        ("She became chief engineer in 1990.", ("She", "became", "chief engineer")),
        ("In 1990 she was found guilty of fraud.", ("she was", "found", "guilty of fraud")),
        ("It is old and was last inspected in 1990.", ("It was last", "inspected", "")),
        ("In 1990 she proved the map was a fake.", ("she", "proved", "")),
        ("In 1990 she put it up for sale.", ("she", "put up", "it")),
        ("In 1990 it was put up for sale.", ("it was", "put up", "for sale")),
        ("She wrote to the council in 1990.", ("She", "wrote", "to the council")),
        ("The ferry ran aground in 1990.", ("The ferry", "ran", "aground")),
        ("It did not report the leak until 1990.", ("It did not", "report", "the leak until then")),
        ("She did not leave until 1990.", ("She did not", "leave", "until 1990")),
        ("The collapse of the regime came in 1990.", ("", "collapse", "of the regime")),
    ],
)
def test_a_headline_reads_as_its_sentence_does(text, words):
    (entry,) = step.timeline([text])
    assert wording.headline(entry) == words
