"""Read the files that `step tag` reads, for a program to tag."""

from collections.abc import Callable, Iterator

from step.dates.stated import parse_date
from step.document import Document
from step.errors import StepError
from step.formats import registry
from step.formats.inputs import Paths, gather
from step.formats.options import ReadOptions


def read_documents(
    paths: Paths,
    *,
    format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
    date_field: str | None = None,
    date: object = None,
    date_order: str | None = None,
    keep_events: bool = False,
    on_error: Callable[[StepError], object] | None = None,
) -> Iterator[Document]:
    """The documents in files or folders of any format, each with its text, id and date.

    Args:
        paths: A file, a folder or a pattern, or several. Text, web pages, Markdown, e-mail, Word,
            PDF, Excel, CSV, JSON Lines, CoNLL, TimeML and brat are told apart by their names.
        format, encoding: Where a file's name or bytes mislead.
        text_field, id_field, date_field: Of records and tables: a name or a dotted path. They
            default to "text", "id" and "date".
        date: For documents with no date of their own or in their file's name: a `datetime.date`,
            or a string that names one day.
        date_order: "dmy" or "mdy", for dates such as 03/04/2020 that no other row settles.
        keep_events: Also read the events that the input marks, for `Tagger.tag` to keep.
        on_error: Is given each file or record that cannot be read, and the rest are still read.
            By default the first is raised.

    Returns:
        The documents in order, read only as they are needed. Offsets will point into their `text`,
        which for a page or a PDF is the prose that was extracted.

    >>> [document.id for document in read_documents("data/examples/messages.csv")]
    ['m1', 'm2', 'm3']
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        text_field=text_field,
        id_field=id_field,
        date_field=date_field,
        date=None if date is None else parse_date(date, date_order),
        date_order=date_order,
        annotated=keep_events,
    )
    return registry.documents(gather(paths, options), on_error)
