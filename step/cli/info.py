"""`step info`"""

import json

import click

from step.cli import options, tables
from step.storage import archive, shipped
from step.storage.card import Card
from step.text.terminal import for_terminal


@click.command()
@click.argument("name", metavar="[NAME|PATH]", required=False)
@click.option("--model", metavar="NAME|PATH", help="The same as the argument.")
@options.json
def command(name: str | None, model: str | None, as_json: bool) -> None:
    """Show the card of net (default), svm, parser, links, relations or a model file."""
    card = archive.load(
        shipped.locate(name or model or "net"),
        lambda state: (
            {"format version": state["version"]} | Card.from_state(state["card"]).summary()
        ),
    )
    lines = []
    for key, value in card.items():
        if isinstance(value, dict):
            value = [f"{part}: {json.dumps(each)}" for part, each in value.items()]
        if key == "labels":
            value = ", ".join(value)
        for place, line in enumerate(value if isinstance(value, list) else filter(None, [value])):
            lines.append(for_terminal(f"{'' if place else key:16}{line}\n"))
    tables.Presenter(as_json).show(card, ["".join(lines)])
