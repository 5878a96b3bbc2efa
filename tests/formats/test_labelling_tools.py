"""Records have the shapes that each tool's documentation gives for its export."""

import json

import pytest
from lxml import etree

import step
from step import StepError, StepWarning

TEXT = "😀😀 The mill shut down and burnt."
RIGHT = [("shut down", "END"), ("burnt", "FIRE")]
IN_CODE_POINTS, IN_UTF_16 = [(12, 21), (26, 31)], [(14, 23), (28, 33)]


def spans(offsets):
    return [(*span, *right) for span, right in zip(offsets, RIGHT, strict=True)]


def regions(offsets):
    return [{"start": a, "end": b, "text": t, "labels": [name]} for a, b, t, name in spans(offsets)]


def annotation(offsets, **more):
    names = {"from_name": "label", "to_name": "text", "type": "labels"}
    results = [names | {"value": region} for region in regions(offsets)] if offsets else []
    choice = {"type": "choices", "value": {"choices": ["news"]}}
    return {"result": [*results, choice], "was_cancelled": False} | more


EXPORTS = {
    "Label Studio": lambda at: {"id": 4, "data": {"body": TEXT}, "annotations": [annotation(at)]},
    "JSON-MIN": lambda at: {"id": 4, "text": TEXT, "label": regions(at), "annotation_id": 1},
    "doccano": lambda at: {
        "id": 4,
        "text": TEXT,
        "label": [[a, b, label] for a, b, _, label in spans(at)],
        "Comments": [],
    },
    "doccano, with relations": lambda at: {
        "text": TEXT,
        "entities": [
            {"id": a, "label": label, "start_offset": a, "end_offset": b}
            for a, b, _, label in spans(at)
        ],
        "relations": [{"id": 1, "from_id": 12, "to_id": 26, "type": "then"}],
    },
    "Prodigy": lambda at: {
        "text": TEXT,
        "_input_hash": -1,
        "_view_id": "ner_manual",
        "spans": [{"start": a, "end": b, "label": label} for a, b, _, label in spans(at)],
        "answer": "accept",
    },
}


@pytest.fixture
def corpus(tmp_path):
    def read(*records):
        (tmp_path / "export.json").write_text(json.dumps(records))
        documents = step.read_corpus(tmp_path / "export.json")
        return [[(event.text, event.label) for event in each.events] for each in documents]

    return read


@pytest.mark.parametrize("offsets", [IN_CODE_POINTS, IN_UTF_16])
@pytest.mark.parametrize("tool", EXPORTS)
def test_an_export_is_known_by_its_shape_however_it_counts_emoji(corpus, tool, offsets):
    assert corpus(EXPORTS[tool](offsets)) == [RIGHT]


def test_what_nobody_accepted_is_not_learnt_from(corpus):
    task = {"data": {"text": TEXT}, "predictions": [annotation(IN_CODE_POINTS)]}
    skipped = task | {"annotations": [annotation(None, was_cancelled=True)]}
    empty = task | {"annotations": [annotation(None)]}
    rejected = EXPORTS["Prodigy"](IN_CODE_POINTS) | {"answer": "reject"}
    with pytest.warns(StepWarning, match="are left out"):
        assert corpus(task | {"annotations": []}, skipped, empty, rejected) == [[]]


def test_of_several_annotations_the_latest_is_used(corpus):
    latest = annotation(IN_CODE_POINTS, updated_at="2024-03-02")
    task = {"data": {"text": TEXT}, "annotations": [latest, annotation(None, updated_at="2023")]}
    with pytest.warns(StepWarning, match="or the latest is used"):
        assert corpus(task) == [RIGHT]


@pytest.mark.parametrize(
    ("record", "field"),
    [
        ({"text": "a", "events": [{"start": "0", "end": 1}]}, r"'events\[0\]\.start' holds '0'"),
        ({"text": "a", "events": [{"start": 0}]}, r"'events\[0\]\.end' is missing"),
        ({"text": "a", "events": {}}, "'events' holds {}; it should be a list"),
        ({"text": "a", "label": [[0, None, "A"]]}, r"'label\[0\]\[1\]' is missing"),
        ({"text": "a"}, "'events' is missing"),
    ],
)
def test_a_malformed_record_names_the_field_at_fault(corpus, record, field):
    with pytest.raises(StepError, match=field):
        corpus(record)


def test_labels_written_for_label_studio_come_back_unchanged(run, files, net, tmp_path):
    texts = [TEXT, "He did not\r\nsign 👩‍👩‍👧 it, she said.", "A blue hat."]
    files(a_jsonl="".join(json.dumps({"text": text, "page": 2}) + "\n" for text in texts))
    run("tag", "a.jsonl", "--format", "label-studio", "-o", "tasks.json")
    tasks = json.loads((tmp_path / "tasks.json").read_bytes())
    back = step.read_corpus(tmp_path / "tasks.json")
    assert [each.events for each in back] == [each.events for each in net.tag_many(texts)]
    assert [(each.text, each.fields) for each in back] == [(text, {"page": 2}) for text in texts]

    view = etree.parse(tmp_path / "tasks.label-config.xml")
    result = tasks[0]["predictions"][0]["result"][0]
    offered = view.xpath(f"Labels[@name='{result['from_name']}'][@toName='text']/Label/@value")
    assert offered == sorted(net.card.labels)
    assert view.xpath(f"Text[@name='{result['to_name']}']/@value") == ["$text"]


def test_marked_events_can_be_kept_and_described(run, files):
    record = {"text": "The mill did not shut down.", "label": [[17, 26, "END"]]}
    files(a_jsonl=json.dumps(record))
    shown = run("tag", "a.jsonl", "--keep-events").stdout
    assert "The mill did not [shut down END NEG]." in shown
    assert "unless --keep-events" in run("tag", "a.jsonl").stderr


def test_labels_that_look_alike_get_a_warning_with_its_remedy(corpus, tmp_path):
    record = {"text": "a b c", "label": [[0, 1, "Move"], [2, 3, "MOVE"], [4, 5, "MOVE "]]}
    with pytest.warns(StepWarning, match='differ only in case.*--rename "Move=MOVE,MOVE=MOVE"'):
        corpus(record)
    rename = {"Move": "MOVE", "MOVE": "MOVE"}
    (document,) = step.read_corpus(tmp_path / "export.json", rename=rename)
    assert {event.label for event in document.events} == {"MOVE"}
