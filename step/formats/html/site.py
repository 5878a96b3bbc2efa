"""Tell a page's own content from the menus, banners and footers of the site around it."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from step.formats.html.prose import drop

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_SITE = """nav, footer, dialog, menu, aside:not([role^=doc-], .footnote), [aria-hidden=true],
    [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search],
    [role=dialog], [role=alertdialog], [role=menu], [role=menubar], label, .sr-only,
    .visually-hidden, .screen-reader-text, header:not(:is(article, main, section) *)"""
_SITE_WORDS = """nav navbar navbox navigation menu breadcrumbs? sidebar footer masthead toolbar toc
    cookies? consent gdpr onetrust popup modal share sharing social related recommended comments?
    newsletter subscribe signup promo ads? advert advertisement pagination skip""".split()
_WORDS = "|".join(_SITE_WORDS)
# A class such as "has-sidebar" or "tag-cookies" describes an element, and does not name it.
_SITE_NAME = re.compile(
    rf"(?:^|\s)(?!(?:has|with|no|is|tag|category)[-_])(?:[a-z]+[-_]+){{0,2}}(?:{_WORDS})(?![a-z])"
)
_CONTENT = "h1, main, [role=main], [itemprop=articleBody]"
_LONG = 1000
_SENTENCE_END = re.compile(r"\w[.!?][\"'\u201d\u2019)]?(\s|$)")
_NO_LETTER = re.compile(r"[\W_]+")
_ASCII_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


def _size(text: str) -> int:
    """Its letters and digits. Most of the rest is ASCII, which is quickest dropped as bytes."""
    return len(_NO_LETTER.sub("", text.encode().translate(None, _ASCII_NO_LETTERS).decode()))


def _sizes(body: "LexborNode") -> Counter[int]:
    """How many letters and digits each node holds, by its `mem_id`."""
    sizes: Counter[int] = Counter()
    for node in reversed(list(body.traverse(include_text=True))):
        if node.is_text_node:
            sizes[node.mem_id] = _size(node.text_content or "")
        if parent := node.parent:
            sizes[parent.mem_id] += sizes[node.mem_id]
    return sizes


def _holders_of_content(body: "LexborNode") -> set[int]:
    holders: set[int] = set()
    node: LexborNode | None
    for node in body.css(_CONTENT):
        while node and node.mem_id not in holders:
            holders.add(node.mem_id)
            node = node.parent
    return holders


def _is_site(node: "LexborNode") -> bool:
    """By its class or id, though a section's id mostly just repeats its heading."""
    is_named = node.tag != "section" or node.id == "comments"
    name = f"{node.attributes.get('class') or ''} {node.id if is_named else ''}"
    return bool(_SITE_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()))


def _is_all_links(node: "LexborNode", sizes: Counter[int]) -> bool:
    """A menu by any other name: nothing but links, and no sentence."""
    links = [part for part in node.iter() if part.tag == "a" and "href" in part.attributes]
    if not links or sum(sizes[link.mem_id] for link in links) < sizes[node.mem_id]:
        return False
    return not _SENTENCE_END.search(node.text()) and not node.css_first("h1, h2, h3, p + p")


def drop_site(body: "LexborNode") -> None:
    """Whatever it is called, what holds the headline or most of a long text is the page's own."""
    sizes, holders = _sizes(body), _holders_of_content(body)
    most = max(sizes[body.mem_id] // 2, _LONG)
    blocks = body.css(":is(div, section, ul, ol, p, form, table):is([class], [id])")
    for node in [*body.css(_SITE), *filter(_is_site, blocks)]:
        is_own = node.tag not in ("nav", "footer") and sizes[node.mem_id] >= most
        if node.mem_id not in holders and not is_own:
            drop([node])
    sizes = _sizes(body)
    drop([node for node in body.css("li, p, div, td, body > span") if _is_all_links(node, sizes)])
    drop(body.css("body > a[href^='#']"))


def main_part(body: "LexborNode") -> "LexborNode":
    """What the page marks as its main part, or as its one article."""
    for selector, share in (("main, [role=main]", 0.2), ("article", 0.6)):
        found = body.css(selector)
        if len(found) == 1 and _size(found[0].text()) > share * _size(body.text()):
            return found[0]
    return body
