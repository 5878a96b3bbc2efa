import csv
import io
import os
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
    return writer.header(document) + writer.render_batch([document])[0] + writer.footer()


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


def test_jsonl_carries_what_orjson_cannot():
    line = written("jsonl", Document("\ud83d", fields={"n": 10**30}))
    assert line == '{"id":null,"text":"\\ud83d","events":[],"n":1' + "0" * 30 + "}\n"


def test_timeml_passes_the_schema(corpora, net, documents):
    schema = etree.XMLSchema(etree.parse(corpora / "schema" / "tempeval3.xsd"))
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
