"""Read e-mail: one copy of each body, decoded, with its sender, subject and date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from step.dates.stated import parse_date
from step.document import Document
from step.errors import StepError, warn
from step.formats.catalogue import MBOX_ENVELOPE
from step.formats.dating import date_of
from step.formats.html import prose
from step.formats.mail.history import Letter, letters
from step.formats.parts import Item, Part
from step.formats.source import Block, Pause, Source, decode

if TYPE_CHECKING:
    from email.message import EmailMessage

_ENVELOPE = re.compile(rb"(?m)^" + MBOX_ENVELOPE.encode())
_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_FIELDS = ("from", "to", "subject", "date")
# A longer one is left encoded: the time to parse it grows with the square of its length.
_LONGEST_HEADER = 20_000
# Programs give these names to text in any Western encoding.
_LOOSE_CHARSETS = (None, "us-ascii", "iso-8859-1", "utf-8")


def _decoded(part: "EmailMessage") -> str:
    data: Any = part.get_payload(decode=True)
    if (charset := part.get_content_charset()) not in _LOOSE_CHARSETS:
        with suppress(LookupError, ValueError):
            return data.decode(charset)
    return decode(data)


def _text(part: "EmailMessage", source: Source) -> str:
    """As plain text, with `>` before each line that is quoted."""
    text = re.sub(r"\r\n?", "\n", _decoded(part))
    if part.get_content_subtype() != "html":
        if str(part.get_param("format")).lower() == "flowed":
            space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?m)^([^>\n].*)(?<!^--) \n(?=[^>\n])", rf"\1{space}", text)
        return text
    if not (body := prose.parse(text, source).body):
        return ""
    prose.drop_unseen(body)
    for quote in reversed(body.css("blockquote:is([type=cite], .gmail_quote)")):
        marked = re.sub(r"(?m)^", "> ", prose.prose(quote))
        quote.inner_html = "<pre></pre>"
        quote.css("pre")[0].insert_child(marked)
    return prose.prose(body)


def _leaves(part: "EmailMessage") -> Iterator["EmailMessage"]:
    """The parts that are shown or attached. Of alternatives, the plain one if it has text."""
    inner: list[Any] = list(part.iter_parts()) if part.get_content_maintype() == "multipart" else []
    if part.get_content_subtype() == "alternative":
        plain = [p for p in inner if p.get_content_type() == "text/plain" and _decoded(p).strip()]
        inner = plain[:1] or [p for p in inner if p.get_content_type() != "text/calendar"][-1:]
    for each in inner:
        yield from _leaves(each)
    if not inner:
        yield part


def _header(message: "EmailMessage", name: str) -> str:
    """Bytes that a program left raw in a header are decoded as the body's would be."""
    raw = next(value for key, value in message.raw_items() if key.lower() == name)
    text = decode(raw.encode("utf-8", "surrogateescape"))
    if len(text) > _LONGEST_HEADER:
        return " ".join(text.split())
    return str(message.policy.header_fetch_parse("subject", text)).strip()


def _letters(message: "EmailMessage", source: Source) -> Iterator[Letter]:
    headers = {n: _header(message, n) for n in (*_FIELDS, "in-reply-to") if n in message}
    texts, names = [], []
    attached: list[Any] = []
    for part in _leaves(message):
        kind = part.get_content_type()
        if kind == "message/rfc822":
            attached += part.iter_parts()
        elif kind in ("text/plain", "text/html") and not part.is_attachment():
            texts.append(_text(part, source))
        elif part.get_content_maintype() != "image" and not kind.endswith("-signature"):
            names.append(part.get_filename() or kind)
    if names:
        warn("attachments are not read; the field `attachments` names them, to save and tag")
        headers["attachments"] = ", ".join(names)
    yield from letters(headers, "\n\n".join(texts))
    for each in attached:
        yield from _letters(each, source)


def _sent(value: str | None) -> str | None:
    """The day on the sender's own calendar, if the header is as the standard has it."""
    from email.utils import parsedate_to_datetime

    with suppress(ValueError, OverflowError):
        if value and not re.search("[AP]M", value):
            return parsedate_to_datetime(value).date().isoformat()
    with suppress(StepError):
        return parse_date(value)
    return value


def _documents(data: bytes, source: Source, line: int | None = None) -> Iterator[Item]:
    """A message, then those that it forwards. A forward with no note of its own gives way."""
    import email.policy

    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        found = list(_letters(message, source))
    except (ValueError, LookupError, AttributeError, RecursionError):
        yield source.problem("this message is damaged; save it again", line)
        return
    except StepError as error:
        yield error
        return
    name = source.id if line is None else f"{source.id}:{line}"
    for number, (headers, text) in enumerate([each for each in found if each.text] or found[:1], 1):
        fields = {key: headers.get(key) for key in (*_FIELDS, "attachments")}
        fields["date"] = sent = _sent(fields["date"])
        date = date_of(source, sent, line)
        yield Document(text, id=f"{name}#{number}".removesuffix("#1"), date=date, fields=fields)


def read(source: Source) -> Iterator[Item]:
    data = source.joined(source.blocks())
    if data.strip() and not re.match(rb"\s*(From |[\w-]+:)", data):
        raise source.problem("this has no message's headers at its start; try --input-format text")
    return _documents(data.lstrip(), source)


def _messages(block: Block, source: Source) -> Iterator[Item]:
    for envelope, (line, data, _) in block.records(_ENVELOPE):
        if envelope:
            yield from _documents(_ESCAPED_FROM.sub(rb"\1", data), source, line)
        elif data.strip():
            yield source.problem("an mbox begins each message with `From ADDRESS DATE`", line)


def cut(source: Source) -> Iterator[Part | Pause]:
    for block in source.blocks(_ENVELOPE):
        if isinstance(block, Pause):
            yield block
        else:
            yield Part(source, len(block.data), partial(_messages, block, source))
