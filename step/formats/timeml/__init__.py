"""TimeML: a file a document."""

from step.formats.format import Format
from step.formats.timeml.reader import read
from step.formats.timeml.writer import TimemlWriter

FORMAT = Format(
    name="timeml",
    endings=(".tml", ".xml"),
    read=read,
    writer=TimemlWriter,
    opening=r"<(\?xml|TimeML)",
    is_corpus=True,
    one_document=True,
)
