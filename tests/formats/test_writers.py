import csv
import io
import json
import os
import re
import shutil
import subprocess

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import step
from step import Document, Event
from step.formats.registry import WRITABLE

HOSTILE = '=cmd() <script>&"\x1b[2J\x00 He did not sign.\r\nThey said so.'
WORDS = st.sampled_from([" said ", " was killed ", "re-\nopened ", ". ", "\r\n", "<&>", "😀", '"'])
TEXT = st.lists(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=5) | WORDS
)


def written(name, document, **options):
    writer = WRITABLE[name].writer(**options)
    document = writer.align(document, tuple(document.fields or ()))
    (pieces,) = writer.render_batch([document])
    return "".join([writer.header(document), *pieces, writer.footer()])


def read_back(folder, name, document):
    path = folder / f"back{WRITABLE[name].ending}"
    path.write_bytes(written(name, document).encode())
    path.with_suffix(".txt").write_bytes(document.text.encode())
    return step.read_corpus(path)[0]


@pytest.mark.parametrize("name", ["jsonl", "brat", "timeml", "conll"])
@given(parts=TEXT)
def test_formats_round_trip(tmp_path_factory, net, name, parts):
    document = net.tag("He left " + "".join(parts))
    back = read_back(tmp_path_factory.getbasetemp(), name, document)
    if name in ("jsonl", "brat"):
        assert (back.text, back.events) == (document.text, document.events)
    fields = {"timeml": ("start", "end", "label", "tense", "polarity")}.get(name, ("label",))
    ours, theirs = ([[getattr(e, f) for f in fields] for e in d.events] for d in (document, back))
    assert theirs == ours


@pytest.mark.parametrize("name", ["jsonl", "timeml"])
def test_times_and_relations_round_trip(tmp_path, documents, name):
    back = read_back(tmp_path, name, documents[0])
    for field in ("text", "date", "events", "times", "relations"):
        assert getattr(back, field) == getattr(documents[0], field)


@pytest.mark.parametrize("name", ["jsonl", "brat"])
def test_readings_round_trip(tmp_path, related, name):
    back = read_back(tmp_path, name, related)
    for field in ("text", "date", "events", "times", "relations", "subordinations"):
        assert getattr(back, field) == getattr(related, field)


def test_text_gives_each_events_reading_and_each_link(related):
    assert written("text", related).splitlines()[1:] == [
        "[seized OCCURRENCE] <b>boats in [early May DATE 2021-05 START], officials "
        "[said REPORTING], and will not [say REPORTING NEG] why.",
        "  the time of writing is 2021-09-16",
        '  seized (lemma: seize; status: ACTUAL; subject: The "navy"; object: <b>boats; '
        "speaker: officials; when: 2021-05-01 to 2021-05-10)",
        "  said (lemma: say; status: ACTUAL; subject: officials)",
        "  say (lemma: say; status: NEGATED)",
        "  seized BEFORE the time of writing",
        "  say AFTER the time of writing",
        "  seized OVERLAP early May",
        "  seized BEFORE said",
        "  said EVIDENTIAL seized",
    ]


def test_csv_has_the_readings_and_keeps_fields_of_the_same_names(related):
    related.fields = {"date": "9/16/21", "status": "draft"}
    with pytest.warns(step.StepWarning, match="'status' is written as 'input_status'"):
        row, *_ = csv.DictReader(io.StringIO(written("csv", related, relations=True)))
    assert dict(list(row.items())[11:]) == {
        "relation_to_writing": "BEFORE",
        "time": "early May",
        "time_value": "2021-05",
        "lemma": "seize",
        "status": "ACTUAL",
        "subject": 'The "navy"',
        "object": "<b>boats",
        "speaker": "officials",
        "earliest": "2021-05-01",
        "latest": "2021-05-10",
        "date": "2021-09-16",
        "input_date": "9/16/21",
        "input_status": "draft",
        "other_fields": "",
    }


def test_plain_csv_leaves_the_names_of_readings_to_the_input(net):
    document = net.tag(Document("He left.", fields={"status": "draft", "date": "soon"}))
    header = written("csv", document).splitlines()[0]
    assert header.endswith(",modality,sentence,status,date,other_fields")


def test_html_shows_who_did_what_and_whether_it_happened(related):
    page = lxml.html.fromstring(written("html", related))
    assert {
        column.findtext("h3"): [item.text_content() for item in column.iter("li")]
        for column in page.xpath("//aside/div")
    } == {
        "Before 2021-09-16": [
            'The "navy" seized <b>boats 2021-05-01 to 2021-05-10; according to officials'
        ],
        "During 2021-09-16": [],
        "After 2021-09-16": ["say NEGATED"],
        "Not placed against 2021-09-16": ["officials said"],
    }
    assert 'subject: The "navy"' in page.xpath("//p/mark/@title")[0]
    assert page.xpath("//u/@title") == ["DATE 2021-05 START"]
    assert not page.xpath("//b")


def test_brats_configuration_declares_all_that_is_written(related):
    related.events[0].modality, related.events[1].label = "need to", "MINE"
    writer = WRITABLE["brat"].writer(labels=["STATE"])
    configuration = writer.configuration(writer.terms(related))
    lines = [line.split("\t") for line in written("brat", related).splitlines()]
    kinds = {"T": "label", "R": "link"}
    used = {
        (kinds[name[0]], words[0]) if name[0] in kinds else (words[0], words[2])
        for name, words in ((line[0], line[1].split()) for line in lines if line[0][0] != "#")
    }
    assert {("modality", "need_to"), ("score", "0.875"), ("link", "speaker")} < used
    assert used | {("label", "STATE")} <= writer.declared(configuration)
    sections = re.findall(r"\[(\w+)\]", configuration)
    assert sections == ["entities", "relations", "events", "attributes"]


@pytest.mark.parametrize(
    ("target", "label", "expected"),
    [
        ("date", "OVERLAP", "IS_INCLUDED"),
        ("duration", "OVERLAP", "DURING"),
        ("date", "BEFORE-OR-OVERLAP", "ENDED_BY"),
        ("date", "OVERLAP-OR-AFTER", "BEGUN_BY"),
        ("event", "OVERLAP", "SIMULTANEOUS"),
        ("event", "AFTER", "AFTER"),
        ("writing", "OVERLAP", "INCLUDES"),
    ],
)
def test_timeml_has_its_own_names_for_links(tmp_path, related, target, label, expected):
    (first, second, _), (time,) = related.events, related.times
    time.type = target.upper() if target == "duration" else time.type
    mark = {"event": second, "writing": None}.get(target, time)
    related.relations = [step.Relation(first, mark, label)]
    tree = etree.fromstring(written("timeml", related).encode())
    assert tree.xpath("TLINK/@relType") == [expected]
    assert read_back(tmp_path, "timeml", related).links() == related.links()


def test_timeml_says_when_it_has_no_name_for_a_link(related):
    related.relations = [step.Relation(related.events[0], None, "VAGUE")]
    with pytest.warns(step.StepWarning, match="no relType"):
        assert "TLINK" not in written("timeml", related)


def test_timeml_has_subordinations_and_modifiers_and_plain_quotes(tmp_path, related):
    markup, back = written("timeml", related), read_back(tmp_path, "timeml", related)
    assert 'eventInstanceID="ei2" subordinatedEventInstance="ei1" relType="EVIDENTIAL"' in markup
    assert '<TEXT>The "navy"' in markup
    assert (back.links(subordinations=True), back.times[0].mod) == (related.links(True), "START")


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("DURATION", None, "PXX"),
        ("DURATION", "P2W", "P2W"),
        ("DURATION", "P1M2W3D", "P1M17D"),
        ("DATE", "2024-W10-1", "2024-W10-1"),
        ("DATE", "BC0044-SP", "BC0044"),
        ("DATE", "BC0044-03-15", "BC0044-03-15"),
    ],
)
def test_timeml_gives_only_values_that_its_schema_has(kind, value, expected):
    document = Document("then", times=[step.Time(0, 4, "then", kind, value)])
    assert f'type="{kind}" value="{expected}"' in written("timeml", document)


def test_a_long_document_is_written_in_pieces_that_make_the_same_line(net):
    document = net.tag(Document("He left. " * 2500, fields={"page": 2, "events": 1}))
    with pytest.warns(step.StepWarning, match="input_events"):
        assert list(json.loads(written("jsonl", document)).items()) == [*document.to_dict().items()]
    page = lxml.html.fromstring(written("html", document))
    assert (page.xpath("//p")[0].text_content(), len(page.xpath("//mark"))) == (document.text, 2500)


def test_json_never_holds_nan_or_infinity():
    for other in (1, 10**30):
        fields = {"a": float("nan"), "b": [float("-inf")], "c": "NaN", "n": other}
        record = json.loads(written("jsonl", Document("", fields=fields)))
        assert [record[name] for name in "abc"] == [None, [None], "NaN"]


def test_jsonl_carries_what_orjson_cannot():
    line = written("jsonl", Document("\ud83d", fields={"n": 10**30}))
    assert line == '{"id":null,"text":"\\ud83d","events":[],"n":1' + "0" * 30 + "}\n"


@pytest.mark.filterwarnings("ignore:links that leave the order open")
def test_timeml_passes_the_schema(corpora, net, documents, related):
    schema = etree.XMLSchema(etree.parse(corpora / "schema" / "tempeval3.xsd"))
    related.relations[2].label = "BEFORE-OR-OVERLAP"
    schema.assertValid(etree.fromstring(written("timeml", related).encode()))
    for text in (HOSTILE, "", documents[0].text + " On Monday at 3 p.m. it ran for two hours."):
        for options in ({}, {"relations": True}, {"relations": True, "date": "2020-01-01"}):
            schema.assertValid(
                etree.fromstring(written("timeml", net.tag(text, **options)).encode())
            )


def test_timeml_keeps_offsets_past_characters_that_xml_forbids(tmp_path, net):
    back = read_back(tmp_path, "timeml", net.tag(HOSTILE))
    assert back.text == HOSTILE.replace("\x1b", "\ufffd").replace("\x00", "\ufffd")


def test_csv_has_a_row_an_event_and_no_formulas(net):
    document = net.tag(Document(HOSTILE, id="@me", fields={"+x": "-1+2", "n": "-5", "label": "ok"}))
    with pytest.warns(step.StepWarning, match="'label' is written as 'input_label'"):
        rows = list(csv.DictReader(io.StringIO(written("csv", document))))
    (row,) = [row for row in rows if row["text"] == "sign"]
    assert len(rows) == len(document.events)
    assert [row[name] for name in ("id", "'+x", "n", "input_label")] == [
        "'@me",
        "'-1+2",
        "-5",
        "ok",
    ]
    assert row["sentence"].startswith("'=cmd()")
    assert (row["polarity"], rows[-1]["sentence"]) == ("NEG", "They said so.")


def test_text_never_passes_escape_codes_on(net):
    document = net.tag(Document(HOSTILE, id="\x1b]0;x"))
    shown = written("text", document, many=True)
    assert "\x1b" not in shown
    assert "[sign OCCURRENCE NEG]" in shown
    assert "\x1b[1;34m[said" in written("text", document, colour=True)


def test_html_keeps_text_as_text():
    label = '"><script>'
    document = Document(HOSTILE[:17], [Event(1, 4, "cmd", label, 0.5, modality=label)], label)
    for page in (written("html", document, labels=[label]), document._repr_html_()):
        tree = lxml.html.fromstring(page)
        assert not tree.xpath("//script")
        assert tree.xpath("//p")[0].text_content() == HOSTILE[:17]
        assert f"modality: {label}" in tree.xpath("//mark/@title")[0]


def test_html_places_events_in_time(documents):
    (document,) = [each for each in documents if each.id == "mill-closure.tml"]
    before, _, after = lxml.html.fromstring(written("html", document)).xpath("//aside/div")
    assert "closed last year (2018)" in before.text_content()
    assert "reopen next month (2019-07)" in after.text_content()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_legend_filters_in_a_browser(tmp_path, net):
    probe = """<script>
    const colours = () => [...document.querySelectorAll("mark")]
        .map(mark => getComputedStyle(mark).backgroundColor != "rgba(0, 0, 0, 0)");
    const before = colours();
    [...document.querySelectorAll("label")].find(l => l.innerText.includes("REPORTING")).click();
    document.title = `${before} then ${colours()}`;
    </script>"""
    page = written("html", net.tag("He said it exploded."), labels=net.card.labels)
    (tmp_path / "page.html").write_text(page + probe)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom "
    flags += "--disable-background-networking --disable-component-update"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = ["chromium", *flags.split(), f"--user-data-dir={tmp_path / 'profile'}"]
    dom = subprocess.check_output([*command, (tmp_path / "page.html").as_uri()], timeout=120)
    assert b"<title>true,true then false,true</title>" in dom
