"""Read Markdown as it is shown: without its marks, addresses, code listings and front matter."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from step.document import MAX_DOCUMENT_SIZE, Document
from step.errors import warn
from step.formats.dating import date_of
from step.formats.html.prose import all_prose
from step.formats.source import Source

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n"
    # Unless a setting comes next, that was a rule across the page.
    r"(?=\s*+(?:#.*\n\s*+)*+[\w\"'-]+ *[:=])"
    r"((?s:.*?)\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_DATE_KEYS = ("date", "published", "pubdate", "publishdate", "datepublished", "publishedat")


@cache
def _renderer() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    # Line ends are kept, so that a heading typed on a line of its own stays apart.
    renderer = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
    return renderer.enable(["table", "strikethrough"]).use(footnote_plugin, always_match_refs=True)


def _settings(fence: str, matter: str, source: Source) -> dict[str, Any]:
    """The front matter's plain values, by their names in lower case and without joints."""
    import tomllib

    import yaml

    try:
        found = tomllib.loads(matter) if fence == "+++" else yaml.load(matter, yaml.BaseLoader)
        plain = {k: v for k, v in found.items() if not isinstance(v, list | dict)}
    except (ValueError, yaml.YAMLError, AttributeError, RecursionError):
        warn(f"{source.name}: the front matter cannot be read, so any date in it is not used")
        return {}
    return {_key(name): value for name, value in plain.items()}


def _key(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


def read(source: Source) -> Iterator[Document]:
    markup, settings = re.sub(r"\r\n?", "\n", source.text(MAX_DOCUMENT_SIZE)), {}
    if found := _FRONT_MATTER.match(markup):
        markup, settings = markup[found.end() :], _settings(found[1], found[2], source)
    values = (settings.get(key) for key in (_key(source.options.date_field or ""), *_DATE_KEYS))
    # `published` is a switch as often as a date.
    date = next((value for value in values if re.search(r"\d", str(value))), None)
    yield Document(
        all_prose(_renderer().render(markup), source),
        id=source.id,
        date=date_of(source, date),
        fields={"title": str(settings["title"])} if "title" in settings else None,
    )
