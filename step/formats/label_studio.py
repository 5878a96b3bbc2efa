"""Write Label Studio tasks, with the events as predictions, and the project's configuration."""

import re
from collections.abc import Iterator
from typing import Any

from step.document import ATTRIBUTES, Document, Event, attributes_of, beside
from step.formats.jsonl.writer import to_line
from step.formats.timeml.writer import escape_attribute
from step.formats.writer import Terms, Writer

_NAMES = {"from_name": "label", "to_name": "text", "type": "labels"}


def _result(number: int, event: Event) -> dict[str, Any]:
    value = {"start": event.start, "end": event.end, "text": event.text, "labels": [event.label]}
    result: dict[str, Any] = {"id": f"e{number}", **_NAMES, "value": value}
    known = zip(ATTRIBUTES, attributes_of(event), strict=True)
    if notes := [f"{name}: {value}" for name, value in known if value]:
        result["meta"] = {"text": notes}
    return result if event.score is None else result | {"score": event.score}


class LabelStudioWriter(Writer):
    """Label Studio counts offsets in code points, as we do."""

    separator = ",\n"

    def header(self, first: Document) -> str:
        return "[\n"

    def render(self, document: Document) -> Iterator[str]:
        data = {"id": document.id, "text": document.text}
        data |= beside(document.fields or {}, data)
        yield f'{{"data":{to_line(data)},"predictions":[{{"model_version":"step","result":['
        for number, event in enumerate(document.events, 1):
            yield "," * (number > 1) + to_line(_result(number, event))
        scores = [event.score for event in document.events if event.score is not None]
        # Sorting a project by this puts the doubtful tasks first.
        score = f',"score":{round(sum(scores) / len(scores), 4)}' if scores else ""
        yield f"]{score}}}]}}"

    def footer(self) -> str:
        return "\n]\n"

    def terms(self, document: Document) -> Terms:
        return {("label", escape_attribute(event.label)) for event in document.events}

    def configuration(self, terms: Terms) -> str:
        labels = sorted({*map(escape_attribute, self.labels), *(label for _, label in terms)})
        choices = "".join(f'    <Label value="{label}"/>\n' for label in labels)
        return (
            f'<View>\n  <Labels name="label" toName="text">\n{choices}  </Labels>\n'
            '  <Text name="text" value="$text"/>\n</View>\n'
        )

    def declared(self, configuration: str) -> Terms:
        return {("label", label) for label in re.findall('<Label value="([^"]*)"', configuration)}
