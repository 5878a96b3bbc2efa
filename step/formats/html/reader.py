"""Read a web page: its own prose without the site around it, and when it was published."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from step.document import Document
from step.errors import warn
from step.formats.dating import date_of
from step.formats.html.prose import drop, drop_unseen, parse, prose
from step.formats.source import Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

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

_META_NAMES = """article:published_time og:published_time datePublished pubdate publishdate
    publish-date publish_date publication_date citation_publication_date citation_date
    parsely-pub-date sailthru.date dc.date.issued dcterms.issued dcterms.created dc.date
    dcterms.date date""".split()
_IN_LINKED_DATA = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_BYLINE = """[itemprop=datePublished], time[pubdate], time[class*=publish], .dt-published,
    :is(header, [class*=byline], [class*=date], [class*=meta]) time, :is(article, main) > time"""
_REVISED = re.compile(r"updat|modif|revis", re.IGNORECASE)


def _stated_date(page: "LexborHTMLParser") -> str | None:
    """What the page tells programs. When it was last changed is another matter."""
    stated = {
        str(attributes.get(key)).lower(): attributes.get("content")
        for attributes in [meta.attributes for meta in reversed(page.css("meta[content]"))]
        for key in ("name", "property", "itemprop")
    }
    scripts = " ".join(each.text() for each in page.css('script[type="application/ld+json"]'))
    linked = _IN_LINKED_DATA.search(scripts)
    dates = [
        linked and linked[1].replace("\\/", "/"),
        *(stated.get(n.lower()) for n in _META_NAMES),
    ]
    return next(filter(None, dates), None)


def _byline_date(content: "LexborNode") -> str | None:
    for node in content.css(_BYLINE):
        attributes = node.attributes
        before = node.prev.text()[-20:] if node.prev else ""
        about = f"{before} {attributes.get('class')} {attributes.get('itemprop')} {node.text()}"
        if "publish" in about.lower() or not _REVISED.search(about):
            return attributes.get("datetime") or attributes.get("content") or node.text().strip()
    return None


def _size(node: "LexborNode") -> int:
    return len("".join(node.text().split()))


def _is_site(node: "LexborNode") -> bool:
    """By its class or id, though a section's id mostly just repeats its heading."""
    is_named = node.tag != "section" or node.id == "comments"
    name = f"{node.attributes.get('class') or ''} {node.id if is_named else ''}"
    return bool(_SITE_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()))


def _is_all_links(node: "LexborNode") -> bool:
    """A menu by any other name: nothing but links, and no sentence."""
    parts = list(node.iter(include_text=True))
    words = (part for part in parts if not (part.tag == "a" and "href" in part.attributes))
    if not any(part.tag == "a" for part in parts) or any(
        character.isalnum() for part in words for character in part.text()
    ):
        return False
    return not _SENTENCE_END.search(node.text()) and not node.css_first("h1, h2, h3, p + p")


def _drop_site(body: "LexborNode") -> None:
    """Whatever it is called, what holds the headline or most of a long text is the page's own."""
    most = max(_size(body) // 2, _LONG)
    named = filter(
        _is_site, body.css(":is(div, section, ul, ol, p, form, table):is([class], [id])")
    )
    for node in [*body.css(_SITE), *named]:
        if not node.css_first(_CONTENT) and (node.tag in ("nav", "footer") or _size(node) < most):
            drop([node])
    drop(list(filter(_is_all_links, body.css("li, p, div, td, body > span"))))
    drop(body.css("body > a[href^='#']"))


def _content(body: "LexborNode") -> "LexborNode":
    """What the page marks as its main part, or as its one article."""
    size = _size(body)
    for selector, share in (("main, [role=main]", 0.2), ("article", 0.6)):
        found = body.css(selector)
        if len(found) == 1 and _size(found[0]) > share * size:
            return found[0]
    return body


def read(source: Source) -> Iterator[Document]:
    markup = source.text()
    page = parse(markup, source)
    date, text = _stated_date(page), ""
    if body := page.body:
        drop_unseen(body)
        _drop_site(body)
        content, headline = _content(body), body.css_first("h1")
        above = [headline] if headline and not content.css_first("h1") else []
        text = "\n\n".join(map(prose, [*above, content])).strip()
        date = date or _byline_date(content)
    if markup.strip() and not text:
        warn(f"{source.name} has no prose; if scripts fill the page, save it from a browser")
    yield Document(text, id=source.id, date=date_of(source, date))
