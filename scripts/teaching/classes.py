"""A verb's TimeML class by the guidelines: by what it means, and by whether it governs an event.

The lists are model-labelled. AQUAINT and silver often stray from the guidelines, and call
"refused to go" an OCCURRENCE; they are set right by these rules before they teach.
"""

from collections.abc import Container

from step.syntax.tree import NONE, Tree

_ALWAYS = {
    "REPORTING": "say tell report announce testify",
    "I_ACTION": "try attempt refuse promise vow pledge urge persuade prevent",
    "I_STATE": "believe think want hope expect wish intend fear suspect doubt",
}
_IF_GOVERNING = {
    "REPORTING": """add note write recall state explain confirm declare reply answer respond remark
        comment disclose reveal indicate acknowledge admit concede assert stress emphasize recount
        relate tweet shout cry whisper complain observe warn mention argue contend claim""",
    "I_ACTION": """agree ask offer propose order request demand invite encourage instruct direct
        command authorize convince force decide decline fail manage seek help avoid cancel block
        delay postpone defer hinder investigate deny allege accuse threaten swear suggest insist
        recommend advise beg plead appeal choose vote reject forbid permit let avert thwart
        strive struggle neglect dare predict""",
    "I_STATE": """plan need desire like love hate prefer dread worry feel imagine consider suppose
        assume anticipate know understand seem appear aim crave regret""",
    "ASPECTUAL": """begin start commence initiate continue resume restart stop cease end halt
        finish complete keep discontinue suspend terminate persist proceed""",
    "PERCEPTION": "see watch hear witness glimpse overhear behold",
}
# With no event under them, these still often belong to their class: "the talks began".
_UNDECIDED = ("I_STATE", "ASPECTUAL", "PERCEPTION")
# No use of these verbs reports, perceives or intends anything, whatever a corpus says.
_PLAIN = frozenset("file talk speak chant deliver sign mark lead issue publish release".split())


def _by_lemma(lists: dict[str, str]) -> dict[str, str]:
    return {lemma: name for name, lemmas in lists.items() for lemma in lemmas.split()}


ALWAYS, IF_GOVERNING = _by_lemma(_ALWAYS), _by_lemma(_IF_GOVERNING)


def _governs(tree: Tree, verb: int, events: Container[int], name: str) -> bool:
    if tree.child(verb, "ccomp", "csubj:pass") != NONE or tree.relations[verb] == "parataxis":
        return True
    if name == "REPORTING":
        return tree.words[verb - 1] in (",", '"') or tree.words[verb + 1] in (":", ",", ".")
    own = ("obj", "nsubj:pass", "nsubj") if name == "ASPECTUAL" else ("obj", "nsubj:pass")
    return any(
        tree.relations[child] == "xcomp"
        or (child in events and tree.relations[child] in own)
        or (child in events and tree.markers[child] in ("to", "from", "of"))
        for child in tree.children[verb]
    )


def by_guidelines(tree: Tree, token: int, events: Container[int]) -> str | None:
    """None where the rules have no opinion. `events` holds the tokens that are events."""
    if not tree.is_verb(token):
        return None
    lemma = tree.lemmas[token]
    if lemma in ALWAYS or lemma in _PLAIN:
        return ALWAYS.get(lemma, "OCCURRENCE")
    name = IF_GOVERNING.get(lemma)
    if name is None or _governs(tree, token, events, name):
        return name
    if name == "REPORTING" and lemma not in ("recall", "add", "write", "note", "observe", "cry"):
        return None
    # "Offered $5 a share" and "sought approval" may govern what no one marked as an event.
    return None if name in _UNDECIDED or name == "I_ACTION" else "OCCURRENCE"
