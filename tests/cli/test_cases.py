"""Small files that were once misread or lost in silence, each with its right result."""

import csv
import json
from pathlib import Path

import pytest

import step
from step import StepError

CASES = Path(__file__).parent.parent / "cases" / "files"


def tagged(net, name, **options):
    return list(net.tag_many(step.read_documents(CASES / name, **options)))


def negated(document):
    return [event.text for event in document.events if event.polarity == "NEG"]


def test_a_page_gives_its_prose_only(net):
    (page,) = tagged(net, "page.html")
    assert page.text == (
        "Storm hits port\n\nThe board didn’t approve the merger.\n\n"
        "Police arrested\ntwo men and hasn’t charged them."
    )
    assert negated(page) == ["approve", "charged"]


@pytest.mark.parametrize("name", ["mail-base64.eml", "mail-quoted-printable.eml"])
def test_mail_is_decoded(net, name):
    (mail,) = tagged(net, name)
    assert mail.text.endswith("the explosion damaged two tanks. They won’t sign.")
    assert negated(mail) == ["approve", "sign"]


def test_emphasis_hides_no_negation(net):
    for format in ("markdown", "text"):
        assert negated(*tagged(net, "bold-not.md", format=format)) == ["sign", "sign"]


def test_a_stray_quote_merges_no_rows():
    texts = [document.text for document in step.read_documents(CASES / "quotes.tsv")]
    assert texts == ['"We will win.', "The plant closed.", 'We will rebuild."', "He left."]


def test_a_cell_that_says_text_is_no_header():
    with pytest.raises(StepError, match="no column 'text' among 'id', 'type', 'body'"):
        list(step.read_documents(CASES / "type-column.csv"))


def test_a_header_may_hold_a_line_end_or_come_late():
    (broken,) = step.read_documents(CASES / "header-break.csv")
    (late,) = step.read_documents(CASES / "blank20.csv")
    assert (broken.fields, late.text) == ({"Customer\r\nname": "Acme"}, "He left.")


def test_one_row_settles_the_order_of_a_column():
    dates = [each.date for each in step.read_documents(CASES / "us.csv", date_field="sent")]
    assert dates == ["2024-03-04", "2024-03-13", "2024-03-05"]


def test_the_date_that_is_used_is_the_one_printed(run):
    options = "--relations --date 2024-03-01 --format jsonl".split()
    record = json.loads(run("tag", CASES / "own-date.jsonl", *options).stdout)
    assert (record["date"], record["times"][0]["value"]) == ("2020-01-01", "2019-12-31")


@pytest.mark.parametrize("name", ["mixed-encoding.csv.gz", "late-bad-byte.txt.gz"])
def test_a_line_in_another_encoding_garbles_nothing(name):
    text = " ".join(document.text for document in step.read_documents(CASES / name))
    assert {word.strip(".") for word in text.split() if not word.isascii()} == {"didn’t", "café"}


def test_half_an_input_does_not_replace_a_good_output(run, files, tmp_path):
    files(old_jsonl="good")
    assert "cut off" in run("tag", CASES / "cut.jsonl.gz", "-o", "old.jsonl", status=1).stderr
    assert (tmp_path / "old.jsonl").read_text() == "good"


def test_resume_tries_a_failure_again(run):
    for more in ([], ["--resume"]):
        done = run("tag", CASES / "resume-bad-line.jsonl", "-o", "out/", *more, status=1)
        assert "resume-bad-line.jsonl:2: no field 'text'" in done.stderr


def test_a_long_field_is_not_repeated_on_every_row(run, tmp_path):
    assert (
        "'html' is too long" in run("tag", CASES / "sibling-field.jsonl.gz", "-o", "o.csv").stderr
    )
    with open(tmp_path / "o.csv", encoding="utf-8-sig", newline="") as file:
        assert max(len("".join(row)) for row in csv.reader(file)) < 200


def test_an_exact_id_names_one_document():
    (document,) = step.read_corpus(CASES / "url-ids.jsonl", only=CASES / "url-list.txt")
    assert document.id == (CASES / "url-list.txt").read_text().strip()


def test_offsets_in_utf_16_units_are_refused():
    with pytest.raises(StepError, match="seem to count UTF-16 units"):
        step.read_corpus(CASES / "utf16.jsonl")


def test_words_may_follow_their_numbers():
    assert {document.text.split()[0] for document in step.read_corpus(CASES / "idx.conll")} == {
        "He"
    }


def test_brats_event_lines_say_what_the_events_are():
    (document,) = step.read_corpus(CASES / "events.ann")
    assert [(event.text, event.polarity) for event in document.events] == [("bought", "NEG")]


def test_inputs_that_took_quadratic_time_are_answered():
    errors = []
    assert not list(step.read_documents(CASES / "slow-quotes.csv.gz", on_error=errors.append))
    assert len(errors) == 10_000
    assert len(list(step.read_documents(CASES / "slow-comment.conll.gz"))) == 1
    with pytest.raises(StepError, match=r"slow\.ann:1: this is not"):
        step.read_corpus(CASES / "slow.ann")
