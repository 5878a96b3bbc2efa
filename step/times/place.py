"""Where some tokens stand in their sentence."""

from typing import NamedTuple

from step.syntax.tree import NONE, Tree

COMMON = ("NN", "NNS", "JJ", "JJS")
"""The tags with which a noun phrase goes on."""
_SMALL_WORDS = ("the", "and", "for", "with", "from")


class Place(NamedTuple):
    """The tokens from `first` up to `stop`, in a sentence that runs from `low` up to `high`."""

    tree: Tree
    first: int
    stop: int
    low: int
    high: int

    def earlier(self, steps: int = 1) -> int:
        """The token so many before these, or `NONE` outside the sentence."""
        return self.first - steps if self.first - steps >= self.low else NONE

    def later(self, steps: int = 1) -> int:
        return self.stop + steps - 1 if self.stop + steps <= self.high else NONE

    @property
    def before(self) -> str:
        return self.tree.words[self.first - 1] if self.first > self.low else ""

    @property
    def after(self) -> str:
        return self.tree.words[self.stop] if self.stop < self.high else ""

    @property
    def tag_before(self) -> str:
        return self.tree.tags[self.first - 1] if self.first > self.low else ""

    @property
    def tag_after(self) -> str:
        return self.tree.tags[self.stop] if self.stop < self.high else ""

    @property
    def words(self) -> list[str]:
        return self.tree.words[self.first : self.stop]

    @property
    def first_word(self) -> str:
        return self.tree.words[self.first]

    @property
    def last_word(self) -> str:
        return self.tree.words[self.stop - 1]

    @property
    def head(self) -> int:
        first, stop = self.first, self.stop
        return first if stop == first + 1 else self.tree.head_of(first, stop)

    def spelling(self, token: int) -> str:
        """A token with its capitals."""
        tokens = self.tree.tokens
        return "" if token == NONE else tokens.vocabulary.words[tokens.types.item(token)]

    def is_capital(self, token: int) -> bool:
        return self.spelling(token)[:1].isupper()

    def is_name(self, token: int) -> bool:
        """Whether it is a proper noun, by its tag and its spelling."""
        return self.tree.tags[token][:3] == "NNP" and self.spelling(token).istitle()

    def has_lower_case(self) -> bool:
        """Whether the sentence is no headline, where every word may have a capital."""
        spellings = map(self.spelling, range(self.low, self.high))
        return any(
            word.islower() and len(word) > 2 and word not in _SMALL_WORDS for word in spellings
        )

    def has_clause(self) -> bool:
        """ "The summer he left", but not "in the summer he left the army"."""
        is_opening = self.first <= self.low + 1
        return not is_opening and self.tree.child(self.head, "acl:relcl") >= self.stop

    def modifies(self) -> bool:
        """Whether it hangs on a noun that follows: "a second attempt", "a night club"."""
        head = self.tree.heads[self.stop - 1]
        return self.tag_after in COMMON and self.stop <= head < self.stop + 3
