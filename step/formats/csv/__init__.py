"""CSV and TSV: a row a document in, and a row an event out."""

from step.formats.csv.reader import read
from step.formats.csv.writer import CsvWriter
from step.formats.format import Format

FORMAT = Format(
    name="csv",
    endings=(".csv",),
    read=read,
    writer=CsvWriter,
    read_endings=(".tsv",),
    holds_many=True,
)
