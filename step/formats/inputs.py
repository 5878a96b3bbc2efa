"""Turn the paths that a user names into sources, in a stable order."""

import glob
import os
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from operator import attrgetter
from pathlib import Path

from step.formats.options import ReadOptions
from step.formats.registry import READ_ENDINGS
from step.formats.source import Source

STDIN = "-"

Paths = str | Path | Iterable[str | Path]

# In a folder, these are read with the texts that they point into.
_STANDOFF = frozenset(ending for ending, each in READ_ENDINGS.items() if each.companion)
_CLUTTER = frozenset(["thumbs.db", "desktop.ini", "__macosx"])
# Labelling tools' settings, which lie beside the documents.
_SETTINGS = (
    "annotation.conf",
    "visual.conf",
    "tools.conf",
    "kb_shortcuts.conf",
    "label-config.xml",
)


def _is_saved_with_a_page(folder: Path) -> bool:
    """A browser saves the scripts and images of NAME.html in NAME_files."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(
        folder.with_name(page + e).is_file() for e in (".html", ".htm")
    )


def _files(
    folder: Path, skip: Path | None, ancestors: tuple[Path, ...] = (), within: str = ""
) -> Iterator[tuple[str, str]]:
    """Each one's path, and its name from the first folder. `within` begins the names in this."""
    real = folder.resolve()
    if real in ancestors or (ancestors and real == skip):
        return
    try:
        entries = sorted(os.scandir(folder), key=attrgetter("name"))
    except OSError:
        # Passed on as if it were a file, so that reading it reports the cause.
        yield str(folder), within[:-1] or folder.name
        return
    place = os.path.join(folder, "") if folder.parts else ""
    for entry in entries:
        name = entry.name.lower()
        if name.startswith((".", "~$")) or name in _CLUTTER or name.endswith(_SETTINGS):
            continue
        if not entry.is_dir():
            yield place + entry.name, within + entry.name
        elif not _is_saved_with_a_page(inner := folder / entry.name):
            yield from _files(inner, skip, (*ancestors, real), f"{within}{entry.name}/")


def find_sources(
    path: str | Path, options: ReadOptions, skip: Path | None = None
) -> Iterator[Source]:
    """A file, or the visible files under a folder and outside `skip`, named from the folder."""
    if path == STDIN:
        yield Source(None, "stdin", options)
    elif (root := Path(path)).is_dir():
        for file, name in _files(root, skip and skip.resolve()):
            yield Source(file, name, options)
    else:
        yield Source(str(root), root.name, options)


def path_list(paths: Paths) -> Iterable[str | Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def _matches(path: str | Path) -> list[str]:
    """Windows shells leave patterns to the program."""
    return ([] if os.path.lexists(path) else sorted(glob.glob(str(path)))) or [str(path)]


def _are_unlike(sources: Collection[Source]) -> bool:
    return len({source.id.casefold() for source in sources}) == len(sources)


def gather(paths: Paths, options: ReadOptions, skip: Path | None = None) -> list[Source]:
    """The sources under several paths, each once. Names are lengthened where two would be alike."""
    matches = [match for path in path_list(paths) for match in _matches(path)]
    sources = [
        source
        for match in matches
        for source in find_sources(match, options, skip)
        if source.suffix not in _STANDOFF or str(Path(match)) == source.path
    ]
    if len(matches) == 1 and _are_unlike(sources):
        return sources
    found: dict[str, Source] = {}
    for source in sources:
        found.setdefault(os.path.abspath(source.path) if source.path else STDIN, source)
    if _are_unlike(found.values()):
        return list(found.values())
    names = {key: Path(key).parts for key in found if key != STDIN}
    folders = zip(*(parts[:-1] for parts in names.values()), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, folders))) or 1
    return [
        Source(source.path, "/".join(names[key][shared:]), options) if source.path else source
        for key, source in found.items()
    ]
