"""Every format: its names, how it is known, and where its reader and its writer are."""

from step.formats.format import Format

MBOX_ENVELOPE = r"From \S[^\n]{0,200} \d\d?:\d\d(?::\d\d)?(?: \S+)? \d{4}[^\n]{0,20}\n"
"""The line that begins each message of an mbox."""

TEXT = Format(
    name="text",
    endings=(".txt",),
    reader="text:read",
    writer_class="text:TextWriter",
    escapes_controls=True,
)
CSV = Format(
    name="csv",
    endings=(".csv",),
    read_endings=(".tsv",),
    reader="csv.reader:cut",
    writer_class="csv.writer:CsvWriter",
    holds_many=True,
    has_columns=True,
)
CONLL = Format(
    name="conll",
    endings=(".conll", ".bio", ".iob"),
    read_endings=(".conllu",),
    corpus_endings=(".tsv",),
    reader="conll:cut",
    writer_class="conll:ConllWriter",
    is_corpus=True,
    holds_many=True,
    shows_relations=False,
)

# Of two formats with one ending or opening, the earlier has it.
FORMATS = [
    TEXT,
    Format(
        name="jsonl",
        endings=(".jsonl", ".ndjson", ".json"),
        opening=r'(\[\s*)?\{\s*"',
        reader="jsonl.reader:cut",
        writer_class="jsonl.writer:JsonlWriter",
        is_corpus=True,
        holds_many=True,
    ),
    CSV,
    CONLL,
    Format(
        name="html",
        endings=(".html", ".htm"),
        read_endings=(".xhtml",),
        opening=r"(?is)(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+"
        r"<(!doctype html|html|head|body|div|p|h1)\b",
        reader="html.reader:read",
        writer_class="html.writer:HtmlWriter",
    ),
    Format(
        name="timeml",
        endings=(".tml", ".xml"),
        opening=r"<(\?xml|TimeML)",
        reader="timeml.reader:read",
        writer_class="timeml.writer:TimemlWriter",
        is_corpus=True,
        one_document=True,
        needs_date=True,
    ),
    Format(
        name="brat",
        endings=(".ann",),
        reader="brat.reader:read",
        writer_class="brat.writer:BratWriter",
        is_corpus=True,
        one_document=True,
        companion=".txt",
        configuration="annotation.conf",
    ),
    Format(
        name="label-studio",
        endings=(".json",),
        writer_class="label_studio:LabelStudioWriter",
        shows_relations=False,
        configuration="{}label-config.xml",
    ),
    Format(name="markdown", endings=(".md", ".markdown"), reader="markdown:read"),
    Format(
        name="eml",
        endings=(".eml",),
        opening=r"(?i)(([\w-]+:|[ \t]).*\n)*?(message-id|mime-version|received|return-path): ",
        reader="mail.reader:read",
        may_hold_several=True,
    ),
    Format(
        name="mbox",
        endings=(".mbox", ".mbx"),
        opening=MBOX_ENVELOPE,
        reader="mail.reader:cut",
        holds_many=True,
    ),
    Format(name="docx", endings=(".docx",), reader="docx:read"),
    Format(name="pdf", endings=(".pdf",), opening="%PDF-", reader="pdf:read"),
    Format(name="xlsx", endings=(".xlsx", ".xlsm"), reader="xlsx:cut", holds_many=True),
]
