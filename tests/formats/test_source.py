import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from step import StepError
from step.formats import source as module
from step.formats.options import ReadOptions
from step.formats.source import Source, decode

TEXTS = [
    "The café closed — “sadly”, they said.\r\nIt’s gone.\r\n",
    "He left.",
    "café",
    "Zoë’s",
    "Prices rose to €5.",
]


def source(folder, data, name="in.txt", **options):
    (folder / name).write_bytes(data)
    return Source(str(folder / name), name, ReadOptions(**options))


def streamed(source):
    return "".join(decode(block.data) for block in source.blocks())


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_usual_encoding_gives_the_same_text(tmp_path, text, encoding):
    plain = source(tmp_path, text.encode(encoding))
    packed = source(tmp_path, gzip.compress(text.encode(encoding)), "in.txt.gz")
    assert [plain.text(), packed.text(), streamed(plain)] == [text] * 3


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=30))
def test_utf_8_is_never_taken_for_something_else(tmp_path_factory, text):
    assert source(tmp_path_factory.getbasetemp(), f"A {text}".encode()).text() == f"A {text}"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"PK\x03\x04\x14\x00", "Word"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        ("He left.".encode("utf-16-le"), "give its --encoding"),
        (b"a\0\0\0\x01\x02" * 99, "not text"),
    ],
)
def test_what_is_not_text_is_named(tmp_path, data, message):
    with pytest.raises(StepError, match=f"in.txt: .*{message}"):
        source(tmp_path, data).text()


def test_a_named_encoding_is_obeyed(tmp_path):
    assert source(tmp_path, "Łódź".encode("cp1250"), encoding="cp1250").text() == "Łódź"
    with pytest.raises(StepError, match="not utf-8"):
        source(tmp_path, b"caf\xe9", encoding="utf-8").text()
    with pytest.raises(StepError, match="unknown encoding"):
        ReadOptions(encoding="klingon")


def test_a_cut_off_gzip_file_is_named(tmp_path):
    with pytest.raises(StepError, match="cut off"):
        source(tmp_path, gzip.compress(b"text" * 99)[:-9], "in.gz").text()


def test_blocks_hold_whole_lines_and_know_their_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "BLOCK_SIZE", 6)
    lines = ["first\r\n", "é\u2028ééééééé\r\n", "c\r", "d\n", "\n", "last"]
    numbered = [
        (number, decode(line))
        for block in source(tmp_path, "".join(lines).encode()).blocks()
        for number, line in enumerate(block.data.splitlines(keepends=True), block.line)
    ]
    assert numbered == list(enumerate(lines, 1))


def test_an_input_past_the_limit_is_refused_unpacked_or_not(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MAX_FILE_SIZE", 1 << 20)
    bomb = source(tmp_path, gzip.compress(b"a" * (3 << 20)), "in.gz")
    for read in (bomb.text, lambda: streamed(bomb)):
        with pytest.raises(StepError, match="1 MiB at most"):
            read()
