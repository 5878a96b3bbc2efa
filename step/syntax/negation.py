"""Whether a word is negated within its own clause or phrase."""

from step.analysis.roles import FUSED
from step.syntax.tree import NONE, Tree

_PARTICLES = frozenset("not n't nt never neither nor nowhere".split())
_NOBODY = frozenset("nobody noone no-one nothing none neither".split())
_ARGUMENTS = frozenset(["nsubj", "nsubj:pass", "obj", "iobj"])
_INSTEAD = frozenset(["without", "instead of", "rather than"])
_ONLY = frozenset("only just merely simply".split())
# "Nearly doubled" is a rise, not a failure to rise.
_OF_DEGREE = frozenset(
    "double triple treble quadruple halve match equal destroy empty fill".split()
)


def is_nobody(tree: Tree, noun: int) -> bool:
    """As in "nobody", "no deal", "not one" and "neither the landlord nor its agent"."""
    words = tree.words
    for child in tree.children[noun]:
        if child > noun:
            break
        if words[child] in ("no", "neither") or (words[child] == "not" and words[noun] == "one"):
            return True
    return words[noun] in _NOBODY


def _by_adverb(tree: Tree, token: int, child: int) -> bool:
    word = tree.words[child]
    if word in _PARTICLES:
        return tree.words[child + 1] not in _ONLY and child < token + 2
    if word in ("nearly", "almost"):
        return child < token and tree.is_verb(token) and tree.lemmas[token] not in _OF_DEGREE
    return word == "longer" and tree.words[child - 1] == "no"


def _by_own_words(tree: Tree, token: int) -> bool:
    words, relations = tree.words, tree.relations
    for child in tree.children[token]:
        relation = relations[child]
        if relation in _ARGUMENTS:
            # "No one was hurt", "made no remark"; but "no less than ten came".
            if is_nobody(tree, child) and words[child + 1] not in ("but", "than", "except"):
                return True
        elif words[child] in FUSED or (relation == "det" and words[child] in ("no", "neither")):
            return True
        elif relation in ("advmod", "cc", "cc:preconj") and _by_adverb(tree, token, child):
            # The "neither" of "neither A nor B was hurt" is the subject's, and counts there.
            return True
    return words[token] in FUSED or tree.markers[token] in _INSTEAD


def _by_first_conjunct(tree: Tree, token: int) -> bool:
    """ "Will not sell or replace", "no explosion or fire"; but not "did not resign but left"."""
    first = tree.heads[token]
    if tree.child(token, "nsubj", "nsubj:pass", "aux", "aux:pass", "cop", "det") != NONE:
        return False
    later = (each for each in tree.children[first] if each >= token)
    conjunctions = (tree.words[tree.child(each, "cc")] for each in later)
    conjunction = next(filter(None, conjunctions), "")
    if conjunction in ("or", "nor"):
        return is_negated(tree, first)
    if conjunction != "and" or not tree.is_verb(token):
        return False
    subject = tree.child(first, "nsubj", "nsubj:pass")
    shares_auxiliary = tree.tags[token] == tree.tags[first] == "VB"
    return is_nobody(tree, subject) or (shares_auxiliary and is_negated(tree, first))


def is_negated(tree: Tree, token: int) -> bool:
    return _by_own_words(tree, token) or (
        tree.relations[token] == "conj" and _by_first_conjunct(tree, token)
    )
