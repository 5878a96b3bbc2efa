"""Train the relation classifiers on a corpus's links."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from step.analysis.analyzer import Analysis, shipped_analyzer
from step.document import EVENT_DCT, RELATION_TASKS, Document
from step.errors import StepError, UsageError, check_choice
from step.formats.corpus import articles, checked
from step.learn.svm_training import check_svm_options
from step.relations.classifier import Classifier
from step.relations.facts import EventFacts, FactGatherer, TimeFacts
from step.relations.features import FEATURES, GUESS_FEATURES
from step.relations.pairs import Pair
from step.relations.relater import Relater, guess
from step.storage.card import Card, fingerprints
from step.syntax.parser import shipped_parser
from step.text.tokenizer import tokenize
from step.training.settings import comma_separated

_DEGREE, _KERNEL_C = 2, 0.0015
_LINEAR_C = 0.1
_GUESS_FOLDS = 5


@dataclass(frozen=True)
class RelationSettings:
    task: str
    degree: int
    C: float
    features: tuple[str, ...]

    @classmethod
    def of(
        cls,
        task: str,
        degree: int | None = None,
        C: float | None = None,
        features: str | Iterable[str] | None = None,
    ) -> "RelationSettings":
        """Check the options. Those not given are what cross-validation chose on TempEval-1."""
        check_choice("task", task, RELATION_TASKS)
        degree = _DEGREE if degree is None else degree
        C = (_KERNEL_C if degree > 1 else _LINEAR_C) if C is None else C
        check_svm_options(degree, C)
        names = comma_separated(FEATURES[task] if features is None else features)
        for name in names or ("",):
            check_choice(f"{task} feature", name, FEATURES[task])
        return cls(task, degree, C, names)


class Links:
    """Documents with their events, times and links, analysed once.

    Its methods take `numbers`: the places of the documents to learn from, or to classify.
    """

    def __init__(self, documents: Iterable[Document], relater: Relater | None = None) -> None:
        """They are analysed as for a `relater`, or else for a new one."""
        self.documents = checked(documents)
        tokens = tokenize(self.documents)
        self.analysis = Analysis(relater.analyzer if relater else shipped_analyzer(), tokens)
        self.parser = relater.parser if relater else shipped_parser()
        reader, times = FactGatherer(self.documents), [each.times or [] for each in self.documents]
        reader.read(self.analysis, self.parser.parse(tokens) if self.parser else None, times)
        self.facts = reader.finish()
        self._articles = articles(self.documents)
        self._of: dict[int, EventFacts | TimeFacts] = {}
        for facts in self.facts:
            self._of |= {id(each.event): each for each in facts.events}
            self._of |= {id(each.time): each for each in facts.times}

    def labelled(self, task: str, numbers: Iterable[int]) -> tuple[list[Pair], list[str]]:
        links = [r for n in numbers for r in self.documents[n].relations or [] if r.task == task]
        pairs = [(self._of[id(link.source)], self._of.get(id(link.target))) for link in links]
        return pairs, [link.label for link in links]  # type: ignore[return-value]

    def _guesser(self, numbers: Iterable[int]) -> Classifier | None:
        pairs, labels = self.labelled(EVENT_DCT, numbers)
        if not pairs:
            return None
        return Classifier.fit(EVENT_DCT, GUESS_FEATURES, pairs, labels, 1, _LINEAR_C)

    def learn_guesses(self, numbers: Sequence[int]) -> Classifier | None:
        """Guess every event's relation to now, never with a model that saw its own article.

        The classifiers then learn from guesses as fallible as those that they will meet.
        """
        guesser = self._guesser(numbers)
        guess(guesser, self.facts)
        places = np.array(numbers)
        folds = self._articles[places] % _GUESS_FOLDS
        for fold in np.unique(folds):
            guess(
                self._guesser(places[folds != fold]), (self.facts[n] for n in places[folds == fold])
            )
        return guesser

    def fit(self, settings: RelationSettings, numbers: Sequence[int]) -> Classifier:
        pairs, labels = self.labelled(settings.task, numbers)
        if not pairs:
            raise StepError(f"the training documents have no {settings.task} links; give TLINKs")
        task, degree, C, features = asdict(settings).values()
        return Classifier.fit(task, features, pairs, labels, degree, C)


def train_relater(
    documents: Iterable[Document],
    task: str = "relations",
    degree: int | None = None,
    C: float | None = None,
    features: str | Iterable[str] | None = None,
) -> Relater:
    """One task's classifier, or with "relations" all three."""
    if task == "relations" and features is not None:
        raise UsageError("each relation task has its own features; name one task")
    tasks = RELATION_TASKS if task == "relations" else (task,)
    chosen = [RelationSettings.of(each, degree, C, features) for each in tasks]
    links = Links(documents)
    everything = range(len(links.documents))
    guesser = links.learn_guesses(everything)
    classifiers = {settings.task: links.fit(settings, everything) for settings in chosen}
    labels = sorted({label for each in classifiers.values() for label in each.labels})
    options = {s.task: {"degree": s.degree, "C": s.C, "features": s.features} for s in chosen}
    analyzer = links.analysis.analyzer
    card = Card(
        kind="svm",
        task=task,
        labels=labels,
        settings=options,
        documents=len(everything),
        fingerprints=fingerprints(links.documents),
        sources=list(dict.fromkeys([*analyzer.credits, *shipped_parser().card.sources])),
    )
    return Relater(card, analyzer, guesser, classifiers, links.parser)
