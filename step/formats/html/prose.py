"""The text that a browser would show: a blank line between blocks, and a line end for a <br>."""

import re
from itertools import accumulate
from typing import TYPE_CHECKING

from step.formats.source import Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

MAX_DEPTH = 5000

BLOCKS = """address article aside blockquote body caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p
    pre section summary table td th tr ul""".split()
_UNSEEN = """script, style, noscript, template, title, svg, math, canvas, iframe, object, video,
    audio, select, textarea, button, rt, rp, del, s, strike, [hidden]:not([hidden=until-found]),
    [style*="display:none" i], [style*="display: none" i], pre > code, pre[class*=language],
    .highlight pre, sup:has(> a[href^="#"]), a[href^="#"]:has(> sup), .footnote-backref,
    .headerlink, .mw-editsection"""
_NESTING = re.compile(
    r"<(\\?/)?(?:div|ul|ol|dl|blockquote|section|article|span|[a-z]+-)\b", re.IGNORECASE
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_SPACE_AT_LINE_END = re.compile(r" ?\n ?")


def parse(markup: str, source: Source) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    # The time that HTML's own algorithm takes grows with the square of the depth.
    steps = (-1 if closes else 1 for closes in _NESTING.findall(markup))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise source.problem(f"elements are nested more than {MAX_DEPTH} deep; flatten the markup")
    return LexborHTMLParser(markup)


def drop(nodes: "list[LexborNode]") -> None:
    for node in reversed(nodes):
        if node.tag not in ("html", "body"):
            node.decompose(recursive=False)


def drop_unseen(root: "LexborNode") -> None:
    """Scripts, hidden and struck-out text, code listings, and the marks that point to notes."""
    drop(root.css(_UNSEEN))


def prose(root: "LexborNode") -> str:
    pieces: list[str] = []
    waiting: list[tuple[LexborNode | None, bool]] = [(root, False)]
    blocks = frozenset(BLOCKS)
    while waiting:
        node, keeps_lines = waiting.pop()
        if node is None or node.tag == "br":
            pieces.append("\n" if node else "\n\n")
        elif node.is_text_node:
            text = node.text_content or ""
            pieces.append(text if keeps_lines else _SPACES.sub(" ", text))
        elif node.is_element_node:
            if node.tag in blocks:
                pieces.append("\n\n")
                waiting.append((None, False))
            keeps_lines |= node.tag == "pre"
            waiting += [(child, keeps_lines) for child in node.iter(include_text=True)][::-1]
    text = _SPACE_AT_LINE_END.sub("\n", re.sub(r"[ \t\xa0]+", " ", "".join(pieces)))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def all_prose(markup: str, source: Source) -> str:
    """For markup that has no menus around its text."""
    if not (body := parse(markup, source).body):
        return ""
    drop_unseen(body)
    return prose(body)
