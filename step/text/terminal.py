"""Make users' text fit to show: on one line, and unable to act on a terminal."""

import re

_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def for_terminal(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of show."""
    return _CONTROL.sub(lambda found: "\n" if found[0] == "\r" else f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    """With one space for each run of white space, and none at the ends."""
    return " ".join(text.split())
