import csv
import errno
import gzip
import io
import json
import os
import resource
import signal
import subprocess
import sys
import time

import pytest

import step
from step.jobs import journal, streams

TEXT = "The plant exploded, he said."
COMMAND = [sys.executable, "-m", "step", "tag"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def records(count, **fields):
    return "".join(json.dumps({"text": f"{TEXT} {n}", **fields}) + "\n" for n in range(count))


def listing(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != journal.NAME)
    return sorted(path.relative_to(folder).as_posix() for path in files)


def test_standard_input_to_text(run):
    assert (
        run("tag", given=TEXT).stdout == "The plant [exploded OCCURRENCE], he [said REPORTING].\n"
    )


def test_conll_keeps_the_callers_tokens(run, files):
    files(a_conll="New York\tX\nexploded\tX\n")
    shown = run("tag", "a.conll", "--format", "conll", "--model", "svm").stdout
    assert shown == "# newdoc id = a.conll\nNew York\tO\nexploded\tB-OCCURRENCE\n\n"


def test_an_empty_file_has_no_events(run, files):
    files(a_txt="", b_jsonl="", c_csv="")
    assert lines(run("tag", "a.txt", "--format", "jsonl").stdout) == [
        {"id": "a.txt", "text": "", "events": []}
    ]
    assert run("tag", "b.jsonl", "c.csv", "--format", "csv").stdout.startswith("id,start,")


def test_fields_are_carried_and_never_overwritten(run):
    given = json.dumps({"key": 5, "body": TEXT, "events": "mine", "text": "title", "n": [1]})
    done = run("tag", "--text-field", "body", "--id-field", "key", "--format", "jsonl", given=given)
    (record,) = lines(done.stdout)
    assert (record["id"], record["text"], len(record["events"])) == (5, TEXT, 2)
    assert (record["input_events"], record["input_text"], record["n"]) == ("mine", "title", [1])
    assert "warning" in done.stderr


def test_csv_loses_no_field_of_unlike_records(run):
    shown = run("tag", "--format", "csv", given=records(1, a=1) + records(1, b=2)).stdout
    rows = list(csv.DictReader(io.StringIO(shown)))
    assert [(row["a"], row["other_fields"]) for row in rows[::2]] == [("1", ""), ("", '{"b": 2}')]


def test_the_ending_picks_the_format(run, tmp_path):
    run("tag", "-o", "out.jsonl.gz", given=TEXT)
    assert (
        lines(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode())[0]["text"] == TEXT
    )


def test_a_bad_file_or_line_is_named_and_the_rest_are_tagged(run, files):
    files(in__a_pdf="%PDF-1.4", in__b_jsonl=records(1) + "{oops\n" + records(1), in__c_txt=TEXT)
    done = run("tag", "in", "missing.txt", "--format", "jsonl", status=1)
    assert [record["id"] for record in lines(done.stdout)] == ["b.jsonl:1", "b.jsonl:3", "c.txt"]
    places = [line.split(": ")[1] for line in done.stderr.splitlines()]
    assert places == ["in/a.pdf", "in/b.jsonl:2", "missing.txt"]


def test_a_folder_mirrors_the_inputs_without_collisions(run, files, tmp_path):
    files(in__a_txt=TEXT, in__a_md=TEXT, in__sub__b_txt=TEXT, in__c_jsonl=records(2))
    run("tag", "in", "-o", "out", "--format", "timeml")
    expected = ["a.md.tml", "a.txt.tml", "c/000001.tml", "c/000002.tml", "sub/b.tml"]
    assert listing(tmp_path / "out") == expected


def test_brat_output_is_a_corpus(run, files, tmp_path, net):
    files(a_txt=TEXT + "\r\n")
    run("tag", "a.txt", "-o", "out/", "--format", "brat")
    assert step.read_corpus(tmp_path / "out")[0].events == net.tag(TEXT).events
    kept = run("tag", "out", "--keep-events", "--format", "jsonl")
    assert (lines(kept.stdout)[0]["events"], kept.stderr) == (net.tag(TEXT).to_dict()["events"], "")


def test_brat_output_spares_annotations_and_unrelated_texts(run, files, tmp_path):
    files(in__a_txt=TEXT, in__a_ann="gold", notes_txt="mine")
    run("tag", "in", "-o", "in", "--format", "brat", status=2)
    run("tag", "in/a.txt", "-o", "notes.ann", status=2)
    assert [(tmp_path / name).read_text() for name in ("in/a.ann", "notes.txt")] == ["gold", "mine"]


def test_resume_redoes_what_is_missing_or_was_made_otherwise(run, files, tmp_path):
    def redone(*options):
        for path in (tmp_path / "out").glob("*.jsonl"):
            path.write_text("done")
        run("tag", "in", "-o", "out", "--format", "jsonl", "--resume", *options)
        return "".join(n for n in "abc" if (tmp_path / f"out/{n}.jsonl").read_text() != "done")

    files(in__a_txt=TEXT, in__b_txt=TEXT, in__c_txt=TEXT, out__a_jsonl="of another input")
    assert redone() == "abc"
    (tmp_path / "out/b.jsonl").unlink()
    files(in__c_txt=TEXT.upper())
    os.utime(tmp_path / "in/c.txt", (0, 0))
    assert redone("--jobs", 2) == "bc"
    assert redone("--min-score", 0.9) == "abc"
    assert redone("--min-score", 0.9, "--model", "svm") == "abc"


@pytest.mark.parametrize("output", ["in/a.txt", "link.txt", "in"])
def test_output_never_overwrites_an_input(run, files, tmp_path, output):
    files(in__a_txt=TEXT)
    (tmp_path / "link.txt").symlink_to("in/a.txt")
    assert "also an input" in run("tag", "in", "-o", output, status=2).stderr
    assert (tmp_path / "in/a.txt").read_text() == TEXT


def test_failure_leaves_no_half_file_and_keeps_the_old(run, files, tmp_path):
    files(cut_jsonl_gz=gzip.compress(records(60_000).encode())[:-500], old_jsonl="old")
    run("tag", "cut.jsonl.gz", "-o", "out/", status=1)
    run("tag", "missing.txt", "-o", "old.jsonl", status=1)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    done = run("tag", "-o", "old.jsonl", given=records(99), status=1, preexec_fn=little_room)
    assert "cannot write old.jsonl" in done.stderr
    assert listing(tmp_path) == ["cut.jsonl.gz", "old.jsonl"]
    assert (tmp_path / "old.jsonl").read_text() == "old"


def test_an_interruption_leaves_no_file(tmp_path):
    with subprocess.Popen([*COMMAND, "-o", tmp_path / "out.jsonl"], **PIPES) as process:
        process.stdin.write(records(1).encode())
        process.stdin.flush()
        while process.poll() is None and not listing(tmp_path):
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 130
    assert listing(tmp_path) == []


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_slow_lines_are_answered_as_they_come_and_a_closed_pipe_is_quiet(jobs):
    with subprocess.Popen([*COMMAND, "--format", "jsonl", "--jobs", jobs], **PIPES) as process:
        for number in (1, 2):
            process.stdin.write(records(1).encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == f"stdin:{number}"
        process.stdout.close()
        process.stdin.write(records(1).encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_jobs_give_identical_output(run, files):
    files(a_jsonl=records(9000))
    one, two = (run("tag", "a.jsonl", "--format", "csv", "--jobs", n).stdout for n in (1, 2))
    assert one == two
    assert one.count("\n") == 18_001


def test_each_record_has_its_own_date(run):
    given = "sent,text\n2024-03-01,It closed yesterday.\n01/02/2024,x\n,It closed yesterday.\n"
    options = "--relations --text-field text --date-field sent --date 2000-01-02 --format jsonl"
    done = run("tag", *options.split(), given=given)
    first, bad, second = lines(done.stdout)
    assert [each.get("date") for each in (first, bad, second)] == ["2024-03-01", None, "2000-01-02"]
    assert [each["times"][0]["value"] for each in (first, second)] == ["2024-02-29", "2000-01-01"]
    assert {"task": "event-dct", "source": 0, "target": None, "label": "BEFORE"} in first[
        "relations"
    ]
    assert "stdin:3: '01/02/2024' could mean more than one day" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--format pdf", 2, "is not one of"),
        ("--min-score 3", 2, "range"),
        ("--jobs 0", 2, "number of processes"),
        ("--date soon", 2, "YYYY-MM-DD"),
        ("--resume", 2, "-o FOLDER/"),
        ("-o out.xlsx", 2, "names no format"),
        ("--encoding klingon", 2, "unknown encoding"),
        ("--format timeml", 2, "holds one document"),
        ("--model nope", 1, "no model nope"),
    ],
)
def test_a_mistake_gets_one_line(run, arguments, status, message):
    done = run("tag", *arguments.split(), given=records(2), status=status)
    (line,) = done.stderr.splitlines()
    assert message in line
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.txt --date 2024-03-01", "--date has no effect without --relations"),
        ("a.txt --relations --format conll", "conll has no place for times"),
        ("a.txt --keep-events", "text input marks no events"),
        ("a.tml", "already marks events"),
        ("a.csv", "HTML inside a text is tagged as it stands"),
        ("a.txt --format label-studio", "is written only with -o"),
    ],
)
def test_what_is_not_done_as_asked_gets_a_warning(run, files, arguments, message):
    files(a_txt=TEXT, a_tml='<TimeML><TEXT>He <EVENT eid="e1">left</EVENT></TEXT></TimeML>')
    files(a_csv="text\nHe did <b>not</b> sign.\n")
    (line,) = run("tag", *arguments.split()).stderr.splitlines()
    assert message in line


def test_output_never_replaces_the_model(run, trained, tmp_path):
    trained.save(tmp_path / "m")
    done = run("tag", "--model", "m", "-o", "m", given=TEXT, status=2)
    assert "also an input" in done.stderr
    assert step.load(tmp_path / "m").card.labels == trained.card.labels


def test_a_csv_file_has_the_mark_that_excel_needs_and_a_pipe_has_none(run, tmp_path):
    run("tag", "-o", "out.csv", given="The café closed.")
    shown = run("tag", "--format", "csv", given="The café closed.").stdout
    assert (tmp_path / "out.csv").read_bytes() == shown.encode("utf-8-sig")


def test_brat_counts_a_byte_order_mark_that_stays_in_the_text(run, files, tmp_path):
    files(a_txt="He left.".encode("utf-8-sig"))
    run("tag", "a.txt", "-o", "a.ann")
    assert (tmp_path / "a.ann").read_text().startswith("T1\tOCCURRENCE 4 8\tleft\n")
    (document,) = step.read_corpus(tmp_path / "a.ann")
    assert (document.text, document.events[0].start) == ("He left.", 3)


def test_brats_configuration_grows_unless_it_was_edited(run, files, tmp_path):
    def configured(label):
        files(a_jsonl=json.dumps({"text": "He left.", "label": [[3, 7, label]]}))
        done = run("tag", "a.jsonl", "--keep-events", "--format", "brat", "-o", f"out/{label}.ann")
        return done.stderr, (tmp_path / "out/annotation.conf").read_text()

    configured("GO")
    warning, both = configured("MOVE")
    assert (warning, {"GO", "MOVE"} < set(both.splitlines())) == ("", True)
    files(out__annotation_conf=f"# Mine\n{both}")
    warning, kept = configured("RUN")
    assert ("lacks RUN" in warning, kept) == (True, f"# Mine\n{both}")


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch):
    class Closed(io.BytesIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed()))
    written = []
    with streams.until_closed():
        streams.to_stdout(b"a")
        written.append("more")
    assert written == []


@pytest.mark.parametrize(("options", "limit"), [([], 50), (["--relations"], 8)])
def test_a_text_past_the_limit_is_refused_and_the_rest_are_tagged(run, files, options, limit):
    files(a_txt_gz=gzip.compress(b"a" * (limit << 20) + b".", 1), b_txt=TEXT)
    done = run("tag", "a.txt.gz", "b.txt", *options, status=1)
    assert f"a.txt.gz: a document may hold {limit} MiB at most" in done.stderr
    assert "[exploded" in done.stdout
