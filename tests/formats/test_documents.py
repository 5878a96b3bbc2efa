"""Pages, Markdown, Word, PDF and Excel, as the programs that people use make them."""

import datetime
import gzip
import io
import json
import zipfile
from email.message import EmailMessage

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from step import StepError, StepWarning
from step.formats import office

SENTENCE = "The café’s board didn’t approve the merger, and the union has called off its strike."


def saved(thing):
    thing.save(file := io.BytesIO())
    return file.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def excel(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def pdf(*pages, **options):
    """A page is lines from its top down, or a picture."""
    canvas = Canvas(file := io.BytesIO(), **options)
    for lines in pages:
        if lines == "picture":
            canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 500, 700)
        for number, line in enumerate([] if lines == "picture" else lines):
            canvas.drawString(50, 800 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def mail(body, subtype="plain"):
    message = EmailMessage()
    message["Subject"] = "News"
    message.set_content(body, subtype, cte="quoted-printable")
    return message.as_bytes()


MARKED_UP = SENTENCE.replace("’", "&rsquo;").replace("approve", "<b>ap</b>prove")
IN_EVERY_FORMAT = {
    "a.txt": lambda: SENTENCE.encode("cp1252"),
    "a.jsonl": lambda: json.dumps({"text": SENTENCE}),
    "a.csv": lambda: f'text\r\n"{SENTENCE}"\r\n'.encode("utf-8-sig"),
    "a.tsv": lambda: f"id\ttext\n1\t{SENTENCE}\n".encode("utf-16"),
    "a.tml": lambda: f"<TimeML><TEXT>{SENTENCE}</TEXT></TimeML>",
    "a.html": lambda: f"<p>{MARKED_UP}</p>",
    "a.html.gz": lambda: gzip.compress(f"<p>{MARKED_UP}</p>".encode()),
    "a.md": lambda: SENTENCE.replace("didn’t", "**didn’t**").replace("union", "[union](u.html)"),
    "a.eml": lambda: mail(SENTENCE),
    "b.eml": lambda: mail(f"<div>{MARKED_UP}</div>", "html"),
    "a.mbox": lambda: b"From a@example.org Fri Mar  1 09:00:00 2024\n" + mail(SENTENCE),
    "a.docx": lambda: saved(word(SENTENCE)),
    "a.pdf": lambda: pdf(SENTENCE.replace(" approve", "\napprove").splitlines()),
    "a.xlsx": lambda: excel(one=[["text"], [SENTENCE]]),
}


@pytest.mark.parametrize("name", IN_EVERY_FORMAT)
def test_a_sentence_gives_the_same_events_in_every_format(net, read, name):
    (document,) = net.tag_many(read(name, IN_EVERY_FORMAT[name]()))
    assert document.text.split() == SENTENCE.split()
    assert document.events == net.tag(SENTENCE).events != []


def test_a_page_is_read_without_its_site(read):
    (page,) = read(
        "a.html",
        """<header><a href="/">Home</a> Subscribe today</header><nav>Breaking news</nav>
        <div class="cookie-banner">We use cookies.</div>
        <ul><li><a href="/a">Markets fall</a></li><li><a href="/b">Rates rise</a></li></ul>
        <div class="has-sidebar"><h1>Mill closes</h1><p hidden>Loading</p>
        <p>The mill <del>reopened</del> closed<sup><a href="#n">1</a></sup>, <a href="/x">they
        said</a>.</p><table><tr><td>Pay fell</td><td>Jobs went</td></tr></table></div>
        <aside>Readers liked this.</aside><footer>All rights reserved.</footer>""",
    )
    assert page.text == "Mill closes\n\nThe mill closed, they said.\n\nPay fell\n\nJobs went"


def test_a_page_with_no_prose_or_too_deep_is_named(read):
    with pytest.warns(StepWarning, match="has no prose"):
        assert read("a.html", "<body><script>draw()</script></body>")[0].text == ""
    with pytest.raises(StepError, match="nested more than 5000"):
        read("a.html", "<div>" * 6000)


def test_front_matter_is_found_whatever_the_line_ends(read):
    for end in ("\r\n", "\r"):
        (document,) = read("a.md", end.join(["---", "date: 2024-03-04", "---", "He left."]))
        assert (document.date, document.text) == ("2024-03-04", "He left.")


def test_markdown_is_read_as_it_is_shown(read):
    (document,) = read(
        "a.md",
        "---\ntitle: Notes\ntags: [a]\n---\n# Mill closes\nIt [closed](http://example.org/opened)[^1]"
        " ~~twice~~.\n\n- Pay fell\n- Jobs went\n\n```\nrun(failed)\n```\n\n[^1]: They said so.\n",
    )
    assert document.text.split("\n\n") == [
        "Mill closes",
        "It closed .",
        "Pay fell",
        "Jobs went",
        "They said so.",
    ]
    assert document.fields == {"title": "Notes"}


def test_word_is_read_in_order_with_its_changes_accepted(read):
    document = word("Mill closes")
    document.add_table(1, 2).cell(0, 0).merge(document.tables[0].cell(0, 1)).text = "Pay fell"
    last = document.add_paragraph("The mill ")._p
    for tag, words in (("del", "<w:delText>opened</w:delText>"), ("ins", "<w:t>closed.</w:t>")):
        last.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{words}</w:r></w:{tag}>"))
    assert read("a.docx", saved(document))[0].text == "Mill closes\n\nPay fell\n\nThe mill closed."


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_office_file_that_is_locked_damaged_or_too_large_is_refused(read, monkeypatch, name):
    monkeypatch.setattr(office, "MAX_FILE_SIZE", 1 << 20)
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * (2 << 20))
    for content, message in (
        (bomb.getvalue(), "1 MiB at most, unpacked"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "locked or in an old format"),
        (IN_EVERY_FORMAT[name]()[:-99], "open it and save it again"),
    ):
        with pytest.raises(StepError, match=f"{name}: .*{message}"):
            read(name, content)


def test_a_pdfs_sentences_run_on_over_lines_and_pages(read):
    gap = [""] * 9
    pages = (
        ["Harbour report", *gap, "The port was closed after the explo-", "sion, and did not"],
        ["Harbour report", *gap, "reopen until", "May.", "", "Pay fell.", *[""] * 40, "Page 2"],
    )
    assert read("a.pdf", pdf(*pages))[0].text == (
        "The port was closed after the explosion, and did not\nreopen until\nMay.\n\nPay fell."
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: pdf("picture"), "no text layer, as if scanned"),
        (lambda: pdf(["He left."], encrypt="secret"), "locked"),
        (lambda: pdf(["He left."])[:300], "damaged"),
    ],
)
def test_a_pdf_that_cannot_be_read_is_refused(read, content, message):
    with pytest.raises(StepError, match=rf"a\.pdf: .*{message}"):
        read("a.pdf", content())


def test_scanned_pages_among_others_are_named(read):
    with pytest.warns(StepWarning, match="1 page.* from 2 on are images"):
        assert read("a.pdf", pdf(["He left."], "picture"))[0].text == "He left."


def test_excel_is_a_table_on_every_sheet_that_has_the_column(read):
    rows = [["Export"], [], ["ID", "Text", "Date"], [7, "He left.", datetime.date(2024, 3, 4)]]
    content = excel(may=rows, june=[["text"], ["It fell."]], totals=[["sum"], [2]])
    with pytest.warns(StepWarning, match=r"not read: \['totals'\]"):
        documents = read("a.xlsx", content)
    assert [(each.id, each.text, each.date) for each in documents] == [
        ("7", "He left.", "2024-03-04"),
        ("a.xlsx:june:2", "It fell.", None),
    ]


def test_the_text_may_lie_at_a_dotted_path(read):
    record = {"post": {"body": "He left.", "at": "2024-03-04", "by": [{"id": 5}]}}
    options = {"text_field": "post.body", "date_field": "post.at", "id_field": "post.by.0.id"}
    (document,) = read("a.jsonl", json.dumps(record), **options)
    assert (document.text, document.date, document.id) == ("He left.", "2024-03-04", 5)
    with pytest.raises(StepError, match=r"no field 'text' among 'post\.body'"):
        read("a.jsonl", json.dumps(record))
