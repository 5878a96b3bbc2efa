"""What counts as a word: the token pattern, abbreviations and standard spellings."""

import re

import numpy as np

# These come before a name or a number, so their full stop never ends a sentence.
TITLES = frozenset(
    "mr mrs ms messrs mme mlle dr prof rev sen sens rep reps gov gen col lt maj capt cmdr adm sgt "
    "cpl pvt brig hon pres supt det insp st mt ft vs cf approx vol pp nos".split()
)
_ABBREVIATIONS = (
    "inc corp co cos ltd bros jr sr esq dept univ assn ave blvd rd etc jan feb apr jun jul aug "
    "sep sept oct nov dec tues thurs calif fla ga va md mich minn colo conn ariz okla tenn wis "
    "ky kan neb nev ala ind vt wyo"
).split()
# Ordinary words too, so abbreviations only when capitalised like this.
_CAPITALISED_ABBREVIATIONS = "Mass Ill Miss Wash Ore Pa La Mo Del Ark Mar Tex Fig".split()

_CLITIC = r"(?:s|re|ve|ll|d|m)\b"
_RUN = r"[^\W_]{1,40}"
_JOINT = rf"[-&]|'(?!{_CLITIC})|(?<=\d)[.,:/](?=\d)|\.(?=(?:com|org|net|gov|edu)\b)"

# Matches every character that is not white space. Every repeat is bounded, which keeps the time
# linear and a token under 256 characters. Taking the space after one spares a search there.
TOKEN = re.compile(
    rf"""(
      can(?=not\b)
    | (?-i:[a-zA-Z]{{1,40}}+)(?=[ ,;")])
    | [,"()$%;:]
    | (?:https?://|www\.)[^\s<>"]{{0,240}}[^\s<>".,;:!?')\]]
    | [^\W_][\w.+-]{{0,40}}@[\w-]{{1,40}}(?:\.[\w-]{{1,30}}){{1,4}}
    | (?=[a-z]{{1,6}}\.)
      (?: (?:[a-z]\.){{2,8}} | ph\.d\. | [a-hj-z]\. | (?-i:A\.)
        | (?:{"|".join([*sorted(TITLES), *_ABBREVIATIONS])})\.
        | (?-i:{"|".join(_CAPITALISED_ABBREVIATIONS)})\.
      )(?![\w.])
    | [a-z]{{1,8}}?(?=n't\b) | n't\b | '{_CLITIC}
    | {_RUN}(?:(?:{_JOINT}){_RUN}){{0,5}}
    | \.{{2,8}} | -{{2,8}} | `` | '' | [!?]{{1,8}}
    | \S
    )\ ?""",
    re.VERBOSE | re.IGNORECASE,
)

# Typed and treebank spellings of punctuation, and the one that models see.
STANDARD = {
    "``": '"',
    "''": '"',
    "`": "'",
    "\u2014": "--",
    "---": "--",
    "----": "--",
    "\u2026": "...",
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
}

_DIGIT = re.compile(r"\d")
_ADDRESS = re.compile(r".@|@.|://|^www\.|\w\.(?:com|org|net|gov|edu)\b", re.IGNORECASE)
# Five digits in all, or four in a row that are no year, as in a card number typed with spaces.
_LONG_NUMBER = re.compile(r"\d(?:\D*\d){4}|(?!1[5-9]|20)\d{4}")

SHAPES = ("lower", "title", "upper", "digits", "number-like", "mixed", "symbol")


def key(word: str) -> str:
    """The spelling that models list a word under: lower case, with every digit a 0."""
    return word.lower() if word.isalpha() else _DIGIT.sub("0", word.lower())


def is_address(word: str) -> bool:
    """An e-mail address or a URL, which no model may list."""
    return not word.isalpha() and bool(_ADDRESS.search(word))


def is_identifier(word: str) -> bool:
    """An address, or a number long enough to be someone's card, account or telephone.

    >>> [is_identifier(word) for word in ("ann@example.org", "555-0199", "4111", "1990s", "3.5")]
    [True, True, True, False, False]
    """
    return not word.isalpha() and bool(is_address(word) or _LONG_NUMBER.search(word))


def identifiers(words: list[str]) -> np.ndarray:
    """(words,) whether each is one."""
    return np.fromiter(map(is_identifier, words), bool, len(words))


def shape(word: str) -> str:
    """One of `SHAPES`: how a word is capitalised, or what it holds instead of letters."""
    if word[:1].isdigit():
        return "digits" if word.isdigit() else "number-like"
    if word.islower():
        return "lower"
    if word.isupper():
        return "upper"
    if word[:1].isupper():
        return "title"
    return "mixed" if word[:1].isalpha() else "symbol"
