"""Whether an event happened, as its sentence tells it.

A word's place in the tree gives it a frame: the status that it would have as a plain statement.
Its own mood and negation then act on that. A learned head has the last word against ACTUAL, and
settles what the rules cannot: whether a purpose was achieved.
"""

from collections.abc import Sequence

from step.document import ACTUAL, EXPECTED, NEGATED, UNCERTAIN
from step.syntax.government import Government, government, is_infinitive
from step.syntax.mood import FINITE, mood, shares_hedge, tense_tag
from step.syntax.negation import is_negated, is_nobody
from step.syntax.participants import is_passive, surface_subject
from step.syntax.signatures import SAYS
from step.syntax.tree import NONE, Tree

# The head's probability that an event happened. Below the first, the rules' ACTUAL is doubted;
# above the second, a purpose counts as achieved, and a doubt that only the sentence's shape casts
# is lifted. Both were chosen on the training sets.
DOUBTED, ACHIEVED = 0.45, 0.6
_DOUBTED_PAST = 0.25
_DEEPEST = 40
_WHEN = frozenset(["when", "once", "after", "before", "until", "till", "while", "as soon as"])
_PRESUPPOSING = frozenset(["after", "since", "despite", "following", "because of", "for"])
_OPINING = frozenset("think believe feel guess suppose".split())
_DEFINITE = frozenset("the this that these those".split())
_ARGUMENTS = frozenset(["obj", "nsubj", "nsubj:pass", "obl", "nmod"])


def _within(frame: str, own: str) -> str:
    """The status of something that is `own` by itself, in a place that is `frame`."""
    if frame == ACTUAL or own == UNCERTAIN:
        return own
    if own == NEGATED:
        return {NEGATED: ACTUAL, EXPECTED: NEGATED}.get(frame, UNCERTAIN)
    return frame


class Statuses:
    """The status of any word of a tree, worked out once. `happened` is the head's probability."""

    def __init__(self, tree: Tree, happened: Sequence[float]) -> None:
        self._tree, self._happened = tree, happened
        self._statuses = {NONE: ACTUAL}
        self._governments: dict[int, Government | None] = {}
        self._depth = 0

    def government(self, token: int) -> Government | None:
        """A conjunct is governed as the first one is."""
        if token not in self._governments:
            tree, first = self._tree, token
            while tree.relations[first] == "conj":
                first = tree.heads[first]
            found = government(tree, first)
            # "He left and said so" does not make the saying part of its own account.
            self._governments[token] = None if found and found.governor == token else found
        return self._governments[token]

    def of(self, token: int) -> str:
        """The status to report."""
        status = self._by_rule(token)
        if status == ACTUAL and self._happened[token] < DOUBTED:
            governed = self.government(token)
            if governed and self._by_rule(governed.governor) == NEGATED:
                return status  # The head does not see that two negations cancel.
            if self._happened[token] < _DOUBTED_PAST or tense_tag(self._tree, token) != "VBD":
                return ACTUAL if self._is_only_delayed(token) else UNCERTAIN
        return status

    def _by_rule(self, token: int) -> str:
        if token not in self._statuses:
            # A speech tag and its clause each lie above the other, and nesting may be absurd.
            self._statuses[token] = ACTUAL
            self._depth += 1
            self._statuses[token] = self._composed(token) if self._depth < _DEEPEST else UNCERTAIN
            self._depth -= 1
        return self._statuses[token]

    def _composed(self, token: int) -> str:
        tree, governed = self._tree, self.government(token)
        if shares_hedge(tree, token):
            return UNCERTAIN
        plain, negated = mood(tree, token, is_reported=self._is_reported(token))
        own = negated if is_negated(tree, token) and not self._is_only_delayed(token) else plain
        if governed and own == NEGATED and is_nobody(tree, token):
            return own  # "No breach occurred" has one negation, which both words feel.
        is_likely = self._happened[token] > ACHIEVED
        if governed and is_likely and self._is_own_word(token, governed):
            return own
        if governed and not self._is_presupposed(token, governed):
            return _within(governed.signature.statuses[self._by_rule(governed.governor)], own)
        frame = self._frame(token)
        is_liftable = frame == UNCERTAIN and is_likely and tree.is_verb(token)
        return own if is_liftable and not self._hangs_on_doubt(token) else _within(frame, own)

    def _hangs_on_doubt(self, clause: int) -> bool:
        """ "Is accused of firing a gun, killing two": the killing is part of what is alleged."""
        tree = self._tree
        while tree.relations[clause] == "conj":
            clause = tree.heads[clause]
        is_attendant = tree.relations[clause] in ("advcl", "xcomp") and (
            tense_tag(tree, clause) == "VBG" and tree.child(clause, "nsubj") == NONE
        )
        is_part = is_attendant or is_infinitive(tree, clause)
        return is_part and self._by_rule(tree.heads[clause]) == UNCERTAIN

    def _is_own_word(self, token: int, governed: Government) -> bool:
        """ "I must say that it worked" and "I think it works" vouch for it."""
        tree, governor = self._tree, governed.governor
        if tree.words[surface_subject(tree, governor)] not in ("i", "we"):
            return False
        if tree.lemmas[governor] in _OPINING:
            is_opinion = tense_tag(tree, token) in ("VBZ", "VBP") and tree.tags[governor] == "VBP"
            return is_opinion and self._by_rule(governor) == ACTUAL
        return governed.signature is SAYS and not is_negated(tree, governor)

    def _is_reported(self, token: int) -> bool:
        tree = self._tree
        while tree.relations[token] in ("conj", "acl:relcl", "obj", "nsubj"):
            token = tree.heads[token]
        governed = self.government(token)
        return governed is not None and governed.signature.link in ("EVIDENTIAL", "MODAL")

    def _is_only_delayed(self, token: int) -> bool:
        """ "He did not leave until June" says that he left."""
        tree = self._tree
        markers = (tree.markers[child] for child in tree.children[token] if child > token)
        return any(marker in ("until", "till") for marker in markers) and (
            tense_tag(tree, token) in ("VBD", "MD") and is_negated(tree, token)
        )

    def _is_definite(self, noun: int) -> bool:
        tree = self._tree
        return tree.words[tree.child(noun, "det")] in _DEFINITE or (
            tree.child(noun, "nmod:poss") != NONE
        )

    def _is_presupposed(self, token: int, governed: Government) -> bool:
        """To deny or report "the attack" casts no doubt on it, as to cancel or plan it does."""
        signature, tree = governed.signature, self._tree
        if not tree.is_noun(token) or tree.relations[token] not in _ARGUMENTS:
            return False
        is_account = signature.link in ("EVIDENTIAL", "NEG_EVIDENTIAL")
        is_unchallenged = (
            signature.link == "EVIDENTIAL" or self._by_rule(governed.governor) != ACTUAL
        )
        return is_account and is_unchallenged and self._is_definite(token)

    def _frame(self, token: int) -> str:
        """For a word that nothing listed governs."""
        tree = self._tree
        relation, head = tree.relations[token], tree.heads[token]
        if relation in ("root", "parataxis"):
            return ACTUAL
        if relation == "conj":
            return self._frame(head)
        if relation == "acl:relcl":
            is_empty = is_nobody(tree, head) or tree.words[head].startswith("any")
            return UNCERTAIN if is_empty and tense_tag(tree, token) != "VBD" else ACTUAL
        if relation in _ARGUMENTS:
            return self._frame_of_noun(token, head)
        if relation in ("advcl", "xcomp", "ccomp", "acl", "csubj"):
            return self._frame_of_clause(token, head)
        return ACTUAL

    def _frame_of_noun(self, noun: int, head: int) -> str:
        """ "The fire" is taken for granted. "A fire" is as real as what is said of it."""
        tree, marker = self._tree, self._tree.markers[noun]
        if marker in ("ahead of", "pending"):
            return EXPECTED
        if marker in ("in case of", "barring"):
            return UNCERTAIN
        if self._is_definite(noun) or marker in _PRESUPPOSING:
            return ACTUAL
        above = self._by_rule(head)
        if above != NEGATED:
            return above
        if is_negated(tree, noun):  # made no remark
            return ACTUAL
        if marker in ("in", "during") and is_passive(tree, head):  # Nobody was hurt in a fire.
            return ACTUAL if tense_tag(tree, head) == "VBD" else UNCERTAIN
        is_existence = tree.lemmas[head] in ("be", "have") and not marker
        return NEGATED if is_existence else UNCERTAIN

    def _frame_of_clause(self, clause: int, head: int) -> str:
        tree, marker = self._tree, self._tree.markers[clause]
        relation, tag = tree.relations[clause], tense_tag(tree, clause)
        if is_infinitive(tree, clause):  # A purpose: "went to buy milk".
            if relation == "acl" and tree.child(clause, "aux:pass") != NONE:
                return EXPECTED  # a summit to be held in June
            is_achieved = self._happened[clause] > ACHIEVED and self._by_rule(head) == ACTUAL
            return ACTUAL if is_achieved else UNCERTAIN
        marker = marker or tree.words[tree.child(clause, "advmod")]
        if tag in FINITE:
            is_dependent = relation == "ccomp" or (marker in _WHEN and tag != "VBD")
        else:
            is_dependent = marker not in _PRESUPPOSING and not (relation == "acl" and tag == "VBN")
        if not is_dependent:
            return ACTUAL
        above = self._by_rule(head)  # "Will sign once the vote is held"; "may win by cheating".
        if above == NEGATED:
            return ACTUAL if tag in FINITE or is_negated(tree, clause) else UNCERTAIN
        return above
