"""Know the records of Label Studio, Prodigy and doccano by their shape, and make them our own."""

from typing import Any

from step.document import ATTRIBUTES
from step.errors import StepError, warn
from step.formats.jsonl import offsets
from step.formats.jsonl.fields import Fields
from step.formats.records import Record
from step.formats.source import Source

_SPAN_LISTS = ("label", "labels", "entities")
_SHAPED_BY = frozenset(["events", "data", "annotation_id", "spans", "_input_hash", *_SPAN_LISTS])
_PRODIGY_OWN = ("spans", "tokens", "answer")


def _left_out(what: str, source: Source) -> None:
    warn(f"{source.name}: {what} are left out")


def _recounted(events: list[Record], text: str, is_utf_16_usual: bool) -> list[Record]:
    """Browsers count an emoji as two. Each tool has done both, so the words decide."""
    spans = [(event["start"], event["end"]) for event in events]
    words = [event.get("text") for event in events]
    moved = None if text.isascii() else offsets.converted(text, spans, offsets.UTF_16)
    if moved:
        gain = offsets.misses(text, spans, words) - offsets.misses(text, moved, words)
        spans = moved if gain > 0 or (gain == 0 and is_utf_16_usual) else spans
    return [e | {"start": start, "end": end} for e, (start, end) in zip(events, spans, strict=True)]


def _region(value: Fields) -> Record:
    """One of Label Studio's spans. Its text has each line end spelled as a backslash and an n."""
    labels = value.within("labels", list)
    event = {name: value.get(name, int) for name in ("start", "end")}
    words = value.get("text", str, "")
    event |= {"text": None if "\\n" in words else words, "label": labels.get(0, str, None)}
    if len(labels.values) > 1:
        warn("a span with several labels keeps the first")
    return event


def _predicted(result: Fields) -> Record:
    """What `step tag` noted on a prediction. On an annotation it would be no person's word."""
    notes = Fields(result.get("meta", dict, {})).get("text", list, [])
    noted = dict(str(note).partition(": ")[::2] for note in notes)
    return {name: noted.get(name) for name in ATTRIBUTES} | {"score": result.values.get("score")}


def _with_regions(data: Record, events: list[Record], source: Source) -> Record:
    """A project may give its text any name: failing ours, it is what the spans point into."""
    wanted = source.options.text_field or "text"
    if wanted not in data and not source.options.text_field:
        texts = {name: value for name, value in data.items() if isinstance(value, str)}
        words = [event["text"] for event in events[:5] if event["text"]]
        ranks = {n: (all(w in text for w in words), len(text)) for n, text in texts.items()}
        name = max(ranks, key=ranks.__getitem__, default=None)
        data = {wanted if key == name else key: value for key, value in data.items()}
    if not source.options.annotated:
        return data
    text = data.get(wanted)
    return data | {"events": _recounted(events, text, False) if isinstance(text, str) else events}


def _label_studio(task: Fields, source: Source) -> Record | None:
    """A task has the labels of its ground truth or latest annotation; on import, of predictions."""
    is_export = "annotations" in task.values
    versions = list(task.each("annotations" if is_export else "predictions"))
    done = [each for each in reversed(versions) if not each.values.get("was_cancelled")]
    if not done and source.options.corpus:
        _left_out("tasks that were skipped, or that nobody has labelled,", source)
        return None
    done.sort(key=lambda each: str(each.values.get("updated_at") or ""), reverse=True)
    chosen = max(done, key=lambda each: bool(each.values.get("ground_truth")), default=Fields({}))
    events = [
        _region(result.within("value")) | ({} if is_export else _predicted(result))
        for result in chosen.each("result")
        if result.values.get("type") == "labels"
    ]
    if len(done) > 1 and source.options.annotated:
        warn(f"{source.name}: of a task's annotations, the ground truth or the latest is used")
    if events and not source.options.annotated:
        source.warn_of_marks()
    return _with_regions({"id": task.values.get("id")} | task.values["data"], events, source)


def _label_studio_min(task: Fields, source: Source) -> Record:
    """JSON-MIN has the task's data, and beside it a list of spans under each control's name."""
    lists = [name for name, value in task.values.items() if "labels" in _first(value, dict)]
    events = [_region(value) for name in lists for value in task.each(name)]
    data = {name: value for name, value in task.values.items() if name not in lists}
    return _with_regions(data, events, source)


def _prodigy(task: Fields, source: Source) -> Record | None:
    is_accepted = task.get("answer", str, "accept") == "accept"
    if not is_accepted and source.options.corpus:
        _left_out("examples that were rejected or ignored", source)
        return None
    if task.values.get("_view_id") in ("ner", "spans") and source.options.corpus:
        warn(f"{source.name}: yes-or-no answers mark only some events; label with a manual recipe")
    events = [
        {name: span.get(name, int) for name in ("start", "end")}
        | {name: span.get(name, str, None) for name in ("label", "text")}
        for span in task.each("spans")
        if is_accepted and span.values.get("answer", "accept") == "accept"
    ]
    rest = {k: v for k, v in task.values.items() if k not in _PRODIGY_OWN and k[:1] != "_"}
    return rest | {"events": _recounted(events, task.get("text", str), False)}


def _doccano(example: Fields, key: str) -> Record:
    """Spans are `[start, end, label]`, or objects in a project that has relations."""
    is_listed = bool(_first(example.values[key], list))
    start, end, label = (0, 1, 2) if is_listed else ("start_offset", "end_offset", "label")
    events = [
        {"start": span.get(start, int), "end": span.get(end, int), "label": span.get(label, str)}
        for span in example.each(key, list if is_listed else dict)
    ]
    text_key = "data" if "data" in example.values and "text" not in example.values else "text"
    rest = {k: v for k, v in example.values.items() if k not in (key, text_key, "relations")}
    text = example.get(text_key, str)
    return rest | {"text": text, "events": _recounted(events, text, True)}


def _first(value: Any, kind: type) -> Any:
    """The first member of a list if it is of that kind, else an empty one."""
    return value[0] if type(value) is list and value and type(value[0]) is kind else kind()


def _doccano_key(record: Record) -> str | None:
    lists = [key for key in _SPAN_LISTS if type(record.get(key)) is list]
    full = (k for k in lists if _first(record[k], list) or "end_offset" in _first(record[k], dict))
    return next(full, next((key for key in lists if not record[key]), None))


def as_record(record: Record, source: Source) -> Record | None:
    """With its labels as `events`, if they are wanted. None for what a corpus should not hold."""
    if _SHAPED_BY.isdisjoint(record):
        return record
    options, given = source.options, Fields(record)
    if type(record.get("data")) is dict and ("annotations" in record or "predictions" in record):
        is_by_path = (options.text_field or "").startswith("data.")
        if is_by_path and options.annotated:
            raise StepError("name a task's text as Label Studio does, without `data.` before it")
        return record if is_by_path else _label_studio(given, source)
    key = _doccano_key(record)
    if not options.annotated:
        marked = (_first(record.get(name), dict) for name in ("events", "spans", "label"))
        if (key and record[key]) or any("start" in each for each in marked):
            source.warn_of_marks()
        return record
    if "events" in record:
        return record
    if "annotation_id" in record:
        return _label_studio_min(given, source)
    if "spans" in record or "_input_hash" in record:
        return _prodigy(given, source)
    return _doccano(given, key) if key else record
