import json

import pytest

PNG = b"\x89PNG"


def test_train_info_tag_and_evaluate(run, sample, tmp_path):
    (tmp_path / "held").write_text("rail-strike.tml\r\nvalley-flood.tml\r\n")
    run("train", sample, "-o", "m.step", "--exclude", "held", "--task", "span", "--degree", 2)
    card = json.loads(run("info", "m.step", "--json").stdout)
    assert (card["documents"], card["settings"]["window"], card["labels"]) == (10, 2, ["EVENT"])
    assert "[said EVENT]" in run("tag", "--model", "m.step", given="It fell, he said.").stdout
    held = run("evaluate", sample, "--model", "m.step", "--only", "held", "--json")
    assert json.loads(held.stdout)["word_span"]["f1"] > 0.7
    assert held.stderr == ""
    assert "trained on 10 of these 12" in run("evaluate", sample, "--model", "m.step").stderr


def test_models_and_predictions_side_by_side(run, sample):
    run("tag", sample, "-o", "net.conll")
    options = "--model", "net", "--model", "svm", "--predictions", "net.conll"
    result = json.loads(run("evaluate", sample, *options, "--json").stdout)
    assert result["models"]["net"]["class"] == result["models"]["net.conll"]["class"]
    assert len(result["paired"]) == 6
    assert "difference" in run("evaluate", sample, *options, "--errors", 2).stdout


@pytest.mark.parametrize(
    "options",
    ["--rename OCCURRENCE=A,REPORTING=B", "--labels STATE", "--labels STATE --rename STATE=A"],
)
def test_a_corpus_scored_against_itself_is_perfect_however_it_is_relabelled(run, sample, options):
    done = run("evaluate", sample, "--predictions", sample, "--json", *options.split())
    assert json.loads(done.stdout)["class"]["f1"] == 1


def test_gold_with_no_classes_gets_no_class_tables(run, files):
    files(a_jsonl='{"text": "He left, she said.", "events": [{"start": 3, "end": 7}]}')
    shown = run("evaluate", "a.jsonl").stdout
    assert ("span" in shown, "class" in shown, "predicted" in shown) == (True, False, False)


def test_status_is_scored_on_a_corpus_that_has_it(run, files):
    rated = [("He left.", 3, 3), ("He never left.", 9, -3), ("He left.", 3, -2), ("He left.", 3, 1)]
    records = [
        {"text": text, "events": [{"start": start, "end": start + 4, "happened": happened}]}
        for text, start, happened in rated
    ]
    files(a_json=json.dumps(records))
    report = json.loads(run("evaluate", "a.json", "--json").stdout)
    counts = {
        n: [report[n][k] for k in ("right", "predicted", "gold")] for n in report if "act" in n
    }
    assert counts == {"actual_matched": [1, 2, 1], "not_actual_matched": [1, 1, 2]}
    assert "status_matched" not in report


def test_tune_writes_the_best_model(run, sample, tmp_path):
    options = "--window 0,1 --degree 1 -C 1 --folds 2 --jobs 1 -o m.step --plot t.png --json"
    best = json.loads(run("tune", sample, *options.split()).stdout)["best"]
    assert f"window: {best['window']}" in run("info", "m.step").stdout
    assert (tmp_path / "t.png").read_bytes().startswith(PNG)


def test_ablate_prints_writes_and_draws(run, sample, tmp_path):
    options = "--mode least-first --features text,word-class --folds 3 -o a.csv --plot a.png"
    assert "dropped in turn" in run("ablate", sample, *options.split()).stdout
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 3
    assert (tmp_path / "a.png").read_bytes().startswith(PNG)


def test_curve_on_a_fixed_split(run, sample, tmp_path):
    (tmp_path / "held").write_text("rail-strike.tml\n")
    options = "--test held --shares 0.5,1 --kind memorize --jobs 1 --plot c.png --json"
    points = json.loads(run("curve", sample, *options.split()).stdout)["points"]
    assert [point["documents"] for point in points] == [6, 11]
    assert (tmp_path / "c.png").read_bytes().startswith(PNG)


def test_explain(run, sample):
    assert run("explain", sample, "--features", "pos").stdout.startswith("pos = VBD?")
    shown = run("explain", "--text", "He said so.", "--word", "said").stdout
    assert shown.startswith("said: B-REPORTING, ahead of O")


def test_every_command_takes_a_relation_task(run, sample):
    task, quick = ("--task", "event-dct"), ("--folds", 2, "--jobs", 1, "--json")
    run("train", sample, *task, "-o", "r.step")
    shown = run("tag", "--relation-model", "r.step", given="It closed.").stdout
    assert "closed BEFORE the time of writing" in shown
    assert "majority" in run("evaluate", sample, *task, "--attributes-from", "net").stdout
    assert json.loads(run("evaluate", sample, *task, *quick).stdout)["accuracy"] > 0.8
    ranked = json.loads(run("ablate", sample, *task, "--features", "tense,polarity", *quick).stdout)
    assert ranked["individual"][0]["feature"] == "tense"
    assert run("explain", sample, *task, "--features", "tense").stdout.startswith("tense")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("train a.conll -o a.conll", 2, "also an input"),
        ("train a.conll -o m --features colour", 2, "unknown feature"),
        ("train a.conll -o m --task event-time", 1, "no event-time links"),
        ("train nowhere -o m", 1, "No such file"),
        ("evaluate a.conll --window 2", 2, "--folds"),
        ("evaluate a.conll --task event-dct --degree 2", 2, "--degree is for training"),
        ("evaluate a.conll --task event-dct --errors 2", 2, "no use for --errors"),
        ("ablate a.conll", 1, "10 folds need"),
        ("explain", 2, "either a corpus"),
        ("frobnicate", 2, "No such command"),
    ],
)
def test_a_mistake_gets_one_line(run, tmp_path, arguments, status, message):
    (tmp_path / "a.conll").write_text("He\tO\nleft\tB-GO\n")
    (line,) = run(*arguments.split(), status=status).stderr.splitlines()
    assert message in line
