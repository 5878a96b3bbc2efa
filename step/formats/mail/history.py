"""Tell what a message's writer wrote from the earlier messages that it quotes or forwards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SUBJECT_PREFIX = re.compile(r"(?i)\s*(?:\[[^\]]*\]\s*)*(?:(re|aw|sv)|fwd?|wg)\s*(?:\[\d+\])?:")
_FORWARDED = r"-+ ?Forwarded (?:message|by .{0,200}?) ?-+|Begin forwarded message:"
_RULE = r"-+ ?Original message ?-+|_{20,}|-{20,}"
_HEADER = r"[> \t]*\*?(From|Sent|Date|To|Cc|Bcc|Reply-To|Subject|Importance|Attachments):\*?(.*)"
# A header that is too long goes on in the lines up to the next, or the last in an indented one.
_GOING_ON = rf"(?:(?!{_HEADER})[> \t]*+\S.*\n){{1,20}}(?={_HEADER})|[ \t]+(?!{_HEADER})\S.*\n"
_HEADER_BLOCK = re.compile(
    rf"(?im)^(?:[> \t]*(?:{_FORWARDED}|{_RULE})[> \t\n]{{0,20}}\n)?"
    rf"(?P<headers>(?:{_HEADER}\n(?:{_GOING_ON})?(?:[> \t]*\n)?){{2,10}})"
)
_FORWARD_LINE = re.compile(rf"(?im)^[> \t]*(?:{_FORWARDED})[ \t]*$")
_ORIGINAL_LINE = re.compile(r"(?im)^[ \t]*-+ ?Original message ?-+[ \t]*$")
# "On Mon, 4 Mar 2024 at 09:12, Ann <ann@example.org> wrote:", perhaps wrapped.
_ATTRIBUTION = re.compile(
    r"(?m)^(?:-* ?On .{0,200}(?:\n.{0,200})?|.{0,200}(?:\n.{0,80}>)? ?)\b(?:wrote|writes):?[ -]*$"
)
_MADE_BY_A_PROGRAM = re.compile(r"\S@\S|\d:\d\d")
_DEVICE = re.compile(r"(?im)^(Sent from (my|Mail for|Outlook|Yahoo)|Get Outlook for) .{0,40}[^.]$")
_QUOTED = re.compile(r"(?m)^[ \t]*>.*\n?")
_QUOTE_MARK = re.compile(r"(?m)^[ \t]*> ?")
_NEXT_IS_QUOTED = re.compile(r"\s*>")
_MAX_FORWARDS = 100


class Letter(NamedTuple):
    """One writer's words, with the headers that they came under, named in lower case."""

    headers: dict[str, str]
    text: str


def _header_block(text: str) -> tuple[re.Match[str], dict[str, str]] | None:
    """The first run of lines that say who sent a message, and when."""
    for found in _HEADER_BLOCK.finditer(text):
        pairs = re.findall(f"(?im)^{_HEADER}", found["headers"])
        headers = {name.lower(): value.strip() for name, value in pairs}
        if "sent" in headers:
            headers["date"] = headers.pop("sent")
        is_mail = "subject" in headers or "@" in headers.get("from", "")
        if {"from", "date"} <= headers.keys() and (is_mail or found[0] != found["headers"]):
            return found, headers
    return None


def _own(text: str) -> str:
    """Without quoted lines, what introduces them, and all that follows an unmarked quotation."""
    pieces, done = [], 0
    text = _ORIGINAL_LINE.split(text, maxsplit=1)[0]
    for found in _ATTRIBUTION.finditer(text) if "wr" in text else ():
        is_marked = _NEXT_IS_QUOTED.match(text, found.end())
        if is_marked or (
            found[0].lstrip("- ")[:3] == "On " and _MADE_BY_A_PROGRAM.search(found[0])
        ):
            pieces.append(text[done : found.start()])
            done = found.end() if is_marked else len(text)
            if not is_marked:
                break
    own = _DEVICE.sub("", _QUOTED.sub("\n", "".join([*pieces, text[done:]])))
    return re.sub(r"\n\s*\n", "\n\n", own).strip()


def _is_reply(headers: dict[str, str]) -> bool:
    prefix = _SUBJECT_PREFIX.match(headers.get("subject", ""))
    return bool(prefix[1]) if prefix else "in-reply-to" in headers


def letters(headers: dict[str, str], text: str) -> Iterator[Letter]:
    """The message's own words, and then each message that it forwards.

    A reply's history is left out, since those messages are documents of their own. Outlook sets
    both under the same lines, so there only the subject tells a reply from a forward.
    """
    for _ in range(_MAX_FORWARDS):
        text += "\n"
        if block := _header_block(text):
            found, inner = block
        elif line := _FORWARD_LINE.search(text):
            found, inner = line, {}
        else:
            break
        above, below = text[: found.start()], text[found.end() :]
        is_quoted = found[0].lstrip().startswith(">")
        is_forward = bool(_FORWARD_LINE.match(found[0]))
        if is_quoted and (_is_reply(headers) or not is_forward):
            break
        yield Letter(headers, _own(above))
        if _is_reply(headers) and not is_forward:
            return
        is_indented = _NEXT_IS_QUOTED.match(found[0].splitlines()[-1] if block else below)
        headers, text = inner, _QUOTE_MARK.sub("", below) if is_indented else below
    yield Letter(headers, _own(text))
