"""Read a web page: its own prose without the site around it, and when it was published."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from step.document import Document
from step.errors import warn
from step.formats.dating import date_of
from step.formats.html.prose import drop_unseen, parse, prose
from step.formats.html.site import drop_site, main_part
from step.formats.source import Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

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


def read(source: Source) -> Iterator[Document]:
    markup = source.text()
    page = parse(markup, source)
    date, text = _stated_date(page), ""
    if body := page.body:
        drop_unseen(body)
        drop_site(body)
        content, headline = main_part(body), body.css_first("h1")
        above = [headline] if headline and not content.css_first("h1") else []
        text = "\n\n".join(map(prose, [*above, content])).strip()
        date = date or _byline_date(content)
    if markup.strip() and not text:
        warn(f"{source.name} has no prose; if scripts fill the page, save it from a browser")
    yield Document(text, id=source.id, date=date_of(source, date))
