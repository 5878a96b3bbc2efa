"""Who did what to whom: the heads of an event's subject and object, as in the active voice."""

from step.syntax.government import takes_place
from step.syntax.mood import FINITE, auxiliaries, tense_tag
from step.syntax.signatures import CLAUSES
from step.syntax.tree import NONE, Tree

_RELATIVE = frozenset(["who", "whom", "which", "that"])
# In "promised her to go" the subject goes, not the object.
_SUBJECT_CONTROL = frozenset("promise vow offer threaten take spend cost".split())
# In "prevented them from escaping" the object escapes.
_OBJECT_CONTROL = frozenset(
    """prevent_from stop_from keep_from bar_from ban_from prohibit_from block_from deter_from
    discourage_from dissuade_from accuse_of suspect_of convict_of acquit_of charge_with blame_for
    thank_for praise_for criticize_for criticise_for arrest_for fine_for sue_for punish_for
    talk_into force_into trick_into""".split()
)
_NOT_OBJECTS = frozenset("time day year moment week night way reason place".split())
_LIGHT_VERBS = frozenset(
    """make take give have do launch conduct hold stage commit begin start open carry perform mount
    wage file issue lodge submit reach complete continue resume suffer undergo plan deny""".split()
)
# The "of" of these nouns names who acts: "the collapse of the bank".
_INTRANSITIVE = frozenset(
    """death birth arrival departure collapse fall rise decline growth increase decrease drop
    explosion eruption crash failure resignation retirement return escape disappearance appearance
    emergence outbreak spread retreat advance surrender withdrawal visit arrival landing protest
    decision response reaction statement victory success recovery meeting entry exit""".split()
)
# The possessor of these nouns undergoes them: "the mayor's arrest".
_UNDERGONE = frozenset(
    """arrest murder assassination killing execution capture defeat dismissal removal release
    conviction acquittal trial election re-election appointment nomination promotion abduction
    kidnapping detention imprisonment rescue destruction closure demolition suspension burial
    funeral extradition deportation indictment impeachment ouster creation construction""".split()
)
_AMOUNTS = frozenset("percent % cent point $ dollar".split())
_AIMED = frozenset("attack raid strike assault ban airstrike offensive crackdown war".split())


def _antecedent(tree: Tree, noun: int) -> int:
    """What a relative pronoun stands for; any other noun stands for itself."""
    if tree.words[noun] not in _RELATIVE:
        return noun
    clause = tree.heads[noun]
    while tree.relations[clause] in ("conj", "xcomp", "ccomp"):
        clause = tree.heads[clause]
    if tree.relations[clause] == "acl:relcl":
        return tree.heads[clause]
    return NONE if tree.relations[clause] == "advcl:relcl" else noun


def _through(tree: Tree, token: int, *markers: str) -> int:
    """The first noun that hangs on a word through one of these prepositions."""
    for child in tree.children[token]:
        if tree.relations[child] in ("obl", "obl:agent", "nmod") and tree.markers[child] in markers:
            return child
    return NONE


def is_passive(tree: Tree, verb: int) -> bool:
    if tree.tags[verb] not in ("VBN", "VBD"):
        return False
    if group := auxiliaries(tree, verb):
        return tree.lemmas[group[-1]] in ("be", "get") and tree.relations[group[-1]] != "aux"
    if tree.relations[verb] == "conj" and tree.child(verb, "nsubj", "nsubj:pass") == NONE:
        return tree.tags[verb] == "VBN" and is_passive(tree, tree.heads[verb])
    if tree.child(verb, "nsubj:pass", "obl:agent") != NONE:
        return True
    return tree.tags[verb] == "VBN" and tree.child(verb, "obj", "ccomp", "nsubj") == NONE


def _controller(tree: Tree, clause: int) -> int:
    """The understood subject of a clause that has no tense."""
    relation, head = tree.relations[clause], tree.heads[clause]
    if relation == "xcomp" or f"{tree.lemmas[head]}_{tree.markers[clause]}" in _OBJECT_CONTROL:
        own = tree.child(head, "obj", "iobj")
        if own != NONE and own < clause and tree.lemmas[head] not in _SUBJECT_CONTROL:
            return _antecedent(tree, own)  # ordered the firm to pay
        return surface_subject(tree, head)  # refused to pay; was ordered to pay
    if relation == "advcl":
        if tree.lemmas[head] in ("call", "appeal", "rely", "count", "wait"):
            return _through(tree, head, "on", "upon", "to", "for")  # called on them to go
        is_purpose = tree.markers[clause].endswith("to")  # was built to house them
        return NONE if is_purpose and is_passive(tree, head) else surface_subject(tree, head)
    if relation == "acl" and tree.markers[clause]:  # the firm's plan to close; the first to go
        return head if tree.tags[head] == "JJ" else _of_noun(tree, head, is_event=False)[0]
    return head if relation in ("acl", "amod") else NONE  # men carrying guns; the stolen car


def surface_subject(tree: Tree, verb: int) -> int:
    """The subject as written or understood, whatever the voice."""
    own = tree.child(verb, "nsubj", "nsubj:pass")
    if own != NONE:
        return _antecedent(tree, own)
    if tree.child(verb, "csubj", "expl") != NONE:
        return NONE
    if tree.relations[verb] == "conj":
        return surface_subject(tree, tree.heads[verb])
    return NONE if tense_tag(tree, verb) in FINITE else _controller(tree, verb)


def _object(tree: Tree, verb: int) -> int:
    own = tree.child(verb, "obj")
    own = tree.child(verb, "iobj") if own == NONE else own
    if own != NONE:
        return _antecedent(tree, own)
    relation, head = tree.relations[verb], tree.heads[verb]
    if relation == "conj" and (shared := tree.child(head, "obj")) > verb:
        return shared  # bought and sold shares
    if relation == "acl:relcl" and tree.lemmas[head] not in _NOT_OBJECTS:
        # "The wreck he found": no pronoun, and nothing else in the clause stands for the noun.
        is_filled = any(
            tree.tags[child][0] == "W"
            or tree.relations[child] in ("ccomp", "xcomp")
            or (tree.relations[child] == "obl" and tree.tags[child] in ("IN", "TO"))
            or any(tree.tags[part] == "WP$" for part in tree.children[child])
            for child in tree.children[verb]
        )
        return NONE if is_filled or tree.child(verb, "nsubj") == NONE else head
    return NONE


def _of_verb(tree: Tree, verb: int) -> tuple[int, int]:
    subject = surface_subject(tree, verb)
    if is_passive(tree, verb):
        return _through(tree, verb, "by"), subject
    if tree.lemmas[verb] in CLAUSES and tree.words[verb - 1] in (",", '"'):
        after = tree.child(verb, "obj")  # "It sank," said the captain.
        if after != NONE and tree.child(verb, "nsubj") == NONE and tree.tags[verb] in FINITE:
            return after, NONE
    return subject, NONE if takes_place(tree, verb) else _object(tree, verb)


def _of_noun(tree: Tree, noun: int, is_event: bool = True) -> tuple[int, int]:
    own = tree.lemmas[noun]
    subject, possessor = _through(tree, noun, "by"), tree.child(noun, "nmod:poss")
    patient = _through(tree, noun, "of", *(("on", "against") if own in _AIMED else ()))
    if tree.lemmas[patient] in _AMOUNTS:  # a rise of 3 percent
        patient = NONE
    if subject == NONE:  # The parser may hang the "by" of "the sale of the mill by Acme" lower.
        subject = _through(tree, patient, "by")
    if own in _INTRANSITIVE and subject == possessor == NONE:
        return patient, NONE
    if patient == NONE and (own in _UNDERGONE or subject != NONE) and is_event:
        return subject, possessor
    subject = possessor if subject == NONE else subject
    verb = tree.heads[noun]
    if subject == NONE and tree.relations[noun] == "obj" and tree.lemmas[verb] in _LIGHT_VERBS:
        doer = surface_subject(tree, verb)  # Police launched a search.
        if own in _UNDERGONE and tree.lemmas[verb] in ("suffer", "undergo"):
            return NONE, doer
        subject = doer
    return subject, patient


def participants(tree: Tree, token: int) -> tuple[int, int]:
    """The heads of the subject and the object, either of which may be `NONE`."""
    if tree.is_verb(token):
        return _of_verb(tree, token)
    if tree.is_noun(token) and tree.child(token, "cop") == NONE:
        return _of_noun(tree, token)
    return surface_subject(tree, token), NONE
