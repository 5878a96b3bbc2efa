import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC, LinearSVC

from step import Document, StepError
from step.learn import svm_training
from step.learn.kernel import Kernel
from step.learn.rows import one_hot, stack
from step.learn.sequence import label_in_order
from step.learn.svm_training import fit_svm
from step.text.tokenizer import tokenize


def problem(size, slots=12, classes=3):
    random = np.random.default_rng(0)
    codes = random.zipf(1.6, (size, slots)).clip(max=40) - 1
    labels = ((codes[:, 0] > 0) + (codes[:, 1] > 1) * (codes[:, 2] > 0)) % classes
    noisy = np.where(random.random(size) < 0.03, random.integers(classes, size=size), labels)
    return stack(codes, [40] * slots), noisy, 40 * slots + 1


def by_scikit_learn(rows, labels, others, degree, C):
    encoder = OneHotEncoder().fit(np.vstack([rows, others]))
    reference = OneVsRestClassifier(SVC(kernel="poly", degree=degree, gamma=1, coef0=1, C=C))
    return reference.fit(encoder.transform(rows), labels).decision_function(
        encoder.transform(others)
    )


@pytest.mark.parametrize("slots", [5, 300])
def test_the_kernel_counts_slots_that_agree(slots):
    rows, _, width = problem(151, slots)
    agreeing = (rows[:, None] == rows[None, :101]).sum(axis=2)
    assert (Kernel(rows[:101], width, 3).matrix(rows) == (agreeing + 1) ** 3).all()


@pytest.mark.parametrize(("degree", "classes"), [(2, 3), (3, 3), (2, 2), (4, 3)])
def test_the_decision_function_equals_scikit_learns(degree, classes):
    rows, labels, width = problem(700, classes=classes)
    svm, _ = fit_svm(rows[:500], labels[:500], width, degree, 0.1)
    expected = by_scikit_learn(rows[:500], labels[:500], rows[500:], degree, 0.1)
    ours = svm.decide(rows[500:])
    np.testing.assert_allclose(ours[:, 1] if classes == 2 else ours, expected, atol=3e-3)


def test_the_linear_decision_function_equals_scikit_learns():
    rows, labels, width = problem(500)
    matrix = one_hot(rows, width, np.float64)
    expected = LinearSVC(C=0.1, loss="hinge", tol=0.05, random_state=0).fit(matrix, labels)
    ours = fit_svm(rows, labels, width, 1, 0.1)[0].decide(rows)
    np.testing.assert_allclose(ours, expected.decision_function(matrix), atol=1e-5)


def test_a_working_set_finds_the_whole_problems_answer_cold_or_warm(monkeypatch):
    monkeypatch.setattr(svm_training, "_SMALL", 100)
    rows, labels, width = problem(2500)
    expected = by_scikit_learn(rows[:2000], labels[:2000], rows[2000:], 2, 0.1)
    cold, start = fit_svm(rows[:2000], labels[:2000], width, 2, 0.1)
    warm, _ = fit_svm(rows[:2000], labels[:2000], width, 2, 0.1, start)
    for svm in (cold, warm):
        assert abs(svm.decide(rows[2000:]) - expected).mean() < 0.02


def test_too_many_support_vectors_are_refused(monkeypatch):
    monkeypatch.setattr(svm_training, "MAX_WORKING_SET", 50)
    with pytest.raises(StepError, match="degree 1"):
        fit_svm(*problem(200), 2, 0.1)


def test_an_inside_only_continues_its_own_class():
    tokens = tokenize([Document("a b c d e\n\nf")])
    #                   O  B-0 I-0 B-1 I-1
    scores = np.array(
        [
            [1, 0, 9, 0, 0],
            [0, 5, 9, 0, 0],
            [0, 0, 5, 0, 9],
            [0, 0, 0, 5, 9],
            [0, 0, 0, 0, 9],
            [1, 0, 0, 0, 9],
        ],
        float,
    )
    found = label_in_order(tokens, np.arange(6), lambda some, _: scores[some], np.arange(5), 0, 0.5)
    assert found.labels.tolist() == [0, 1, 2, 3, 4, 0]


def test_the_scorer_sees_the_labels_given_before():
    tokens = tokenize([Document("a b c d\n\ne f")])

    def alternate(_, previous):
        return np.hstack([previous == 1, previous != 1]).astype(float)

    found = label_in_order(tokens, np.arange(6), alternate, np.array([0, 1]), 1, 0.5)
    assert found.labels.tolist() == [1, 0, 1, 0, 1, 0]
