"""How inputs are to be read."""

from dataclasses import dataclass

from step.dates.stated import DATE_ORDERS
from step.document import MAX_DOCUMENT_SIZE
from step.errors import UsageError, check_choice


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The first seven are the options of `step tag` with those names; `date` is in ISO form.

    Attributes:
        dated: Give each document its date. Plain tagging has no use for one.
        annotated: Read the labels in the input too.
        corpus: The input is labelled throughout, whatever its name, and is there to learn from.
        warns_of_marks: Labels that are not read get a warning.
        keeps_byte_order_mark: A text's mark stays its first character, as brat counts it.
        max_size: A longer text is refused.
    """

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    date_field: str | None = None
    date_order: str | None = None
    date: str | None = None
    dated: bool = True
    annotated: bool = False
    corpus: bool = False
    warns_of_marks: bool = False
    keeps_byte_order_mark: bool = False
    max_size: int = MAX_DOCUMENT_SIZE

    def __post_init__(self) -> None:
        if self.date_order is not None:
            check_choice("date order", self.date_order, DATE_ORDERS)
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise UsageError(f"unknown encoding {self.encoding!r}; try utf-8 or cp1252") from None
