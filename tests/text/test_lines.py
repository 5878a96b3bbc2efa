import textwrap

import pytest

from step import Document

PROSE = (
    "The board of the Harbour Company met in London on Tuesday and did not approve the merger with "
    "Northern Shipping, which Mr. Jones had proposed in March. He said that 12 ships - all of them "
    "old - would be sold to the Government of New South Wales before the end of 2024, and I agreed."
)


def sentences(text):
    return [" ".join(text[start:end].split()) for start, end in Document(text).sentences()]


@pytest.mark.parametrize(
    "lines",
    [
        ["Storm hits port", "The harbour was closed on Monday after waves broke over the wall."],
        ["MINUTES", "Budget review", "Members agreed to cut spending by a tenth before next year."],
        ["We agreed:", "- to close the mill", "- to sell the land", "- not to hire"],
        ["Actions", "1. Close the mill", "2. Sell the land"],
        ["• closed the mill", "• sold the land"],
        ["Plans", "=====", "nothing was decided."],
        ["Markets fall", "Bank raises rates", "Union calls off strike"],
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_heading_or_an_item_is_a_sentence_of_its_own(lines, line_end):
    assert sentences(line_end.join(lines)) == lines


@pytest.mark.parametrize("width", range(30, 110, 3))
def test_wrapped_prose_still_joins(width):
    assert sentences(textwrap.fill(PROSE, width)) == sentences(PROSE)
    assert len(sentences(PROSE)) == 2


def test_an_item_may_itself_be_wrapped():
    text = "- The mill was closed in the spring after its owner had\n  not sold it\n- Pay fell"
    assert [each.split()[-1] for each in sentences(text)] == ["it", "fell"]
