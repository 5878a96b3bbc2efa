"""Split documents for training and testing, never with one article on both sides."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from step.document import Document
from step.errors import StepError, UsageError
from step.formats.corpus import articles, select


class Split(NamedTuple):
    """Places in a list of documents."""

    train: tuple[int, ...]
    test: tuple[int, ...]


def _split(is_test: np.ndarray) -> Split:
    return Split(tuple((~is_test).nonzero()[0].tolist()), tuple(is_test.nonzero()[0].tolist()))


def k_folds(documents: Sequence[Document], folds: int, seed: int = 0) -> list[Split]:
    if folds < 2:
        raise UsageError(f"cross-validation needs 2 folds or more, not {folds}")
    numbers = articles(documents)
    count = numbers.max(initial=-1) + 1
    if count < folds:
        raise StepError(
            f"{folds} folds need {folds} different documents, and there are {count}; "
            "use fewer folds or more documents"
        )
    fold = np.random.default_rng(seed).permutation(count)[numbers] % folds
    return [_split(fold == each) for each in range(folds)]


def splits_of(
    documents: Sequence[Document], folds: int, test: Iterable[str] | None, seed: int
) -> list[Split]:
    """One split if `test` names documents, else `folds` of them."""
    if test is None:
        return k_folds(documents, folds, seed)
    named = set(map(id, select(list(documents), test, keep=True)))
    numbers = articles(documents)
    is_test = np.isin(numbers, numbers[[id(document) in named for document in documents]])
    if is_test.all() or not is_test.any():
        raise StepError("the test list must name some of the documents, but not all; mend it")
    return [_split(is_test)]
