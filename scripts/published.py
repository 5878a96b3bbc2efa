"""The figures that the two sources report, for replicate.py to set beside ours."""

SCORES = {
    "span": {
        "Memorize": ".806 / .557 / .658",
        "Sim-Evita": ".812 / .659 / .727",
        "STEP": ".820 / .706 / .759",
        "STEP on verbs": ".864 / .903 / .883",
        "STEP on nouns": ".729 / .432 / .543",
    },
    "class": {
        "Memorize": ".640 / .413 / .502",
        "Sim-Evita": ".571 / .459 / .509",
        "STEP": ".667 / .512 / .579",
        "STEP on verbs": ".714 / .701 / .707",
        "STEP on nouns": ".473 / .261 / .337",
    },
}
BY_LABEL = {
    "B": ".779",
    "I": ".452",
    "B-OCCURRENCE": ".677",
    "B-STATE": ".215",
    "B-REPORTING": ".839",
    "B-I_STATE": ".500",
    "B-I_ACTION": ".255",
    "I-STATE": ".286",
    "B-ASPECTUAL": ".684",
}
_ABLATION = {
    "span": "governing .759, negation .765, affix .766, wordnet .768, temporal .772, "
    "morphological .769, text .752, word-class .697",
    "class": "governing .579, temporal .583, negation .580, morphological .579, text .576, "
    "wordnet .574, word-class .559, affix .531",
}
ABLATION = {task: [step.split() for step in order.split(",")] for task, order in _ABLATION.items()}

# For each task, the top features dropped alone and then in turn, with points of accuracy.
_RELATIONS = {
    "event-time": (
        "phrase-structure parse -2.6 *, intervening tense -1.9, deduction from B -1.5, "
        "dependency parse -1.1, direction -1.1",
        "phrase-structure parse -2.6, intervening tense -4.8, dependency parse -7.2, "
        "deduction from B -9.9, time words -13.6",
    ),
    "event-dct": (
        "tense -2.9 *, previous relation -1.6 *, class -1.4 *, nearest class -1.1, "
        "nearest tense -0.9",
        "tense -2.9, phrase-structure parse -5.1, dependency parse -9.1, class -12.8, "
        "aspectual indicator -14.8",
    ),
    "event-event": (
        "first tense -4.6 *, second class -1.7, previous tense -1.2, first class -1.2, parse -1.1",
        "first tense -4.6, first class -5.2, first direction -7.8, second class -9.1, "
        "second direction -9.7",
    ),
}
RELATIONS = {task: [order.split(", ") for order in both] for task, both in _RELATIONS.items()}
