import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression

from step.learn.softmax import MixedRows
from step.learn.softmax_training import Learner, fit_calibration


def made_up(size, truths, shift=0.0):
    """Rows with one table and one slot, and targets drawn from a known model."""
    random = np.random.default_rng(0)
    table, slots = random.normal(5, 3, (size, 4)).astype("f"), random.integers(0, 4, (size, 1))
    logits = (table - 5) @ random.normal(0, 0.4, (4, len(truths))) + np.eye(4, len(truths))[
        slots[:, 0]
    ]
    logits[:, 0] += shift
    targets = np.array(truths)[(logits + random.gumbel(size=logits.shape)).argmax(axis=1)]
    return MixedRows([table], np.arange(size)[:, None], slots, 4), targets


@pytest.mark.parametrize("present", [[0, 1, 2, 3], [0, 3], [1, 2, 3]])
def test_it_agrees_with_scikit_learn_on_a_plain_matrix(present):
    rows, targets = made_up(500, present)
    model = Learner(rows, targets, classes=4, lengths=[2], slot_lengths=[0.2]).fit(
        np.ones(500), C=1
    )
    table = rows.tables[0]
    plain = np.hstack(
        [2 * table / np.sqrt(table.var(axis=0).sum()), 0.2 * np.eye(4)[rows.slots[:, 0], 1:]]
    )
    expected = np.zeros((500, 4))
    expected[:, present] = (
        LogisticRegression(tol=1e-6, max_iter=500).fit(plain, targets).predict_proba(plain)
    )
    assert softmax(model.logits(rows), axis=1) == pytest.approx(expected, abs=0.02)


def test_a_lone_class_always_wins():
    rows, _ = made_up(10, [0, 1])
    model = Learner(rows, np.full(10, 2), classes=3, lengths=[1], slot_lengths=[1]).fit(
        np.ones(10), C=1
    )
    assert softmax(model.logits(rows), axis=1).tolist() == [[0, 0, 1]] * 10


def test_thinning_drops_most_easy_rows_and_leaves_the_model_as_it_was():
    rows, targets = made_up(40_000, [0, 1], shift=9)
    learner = Learner(rows, targets, classes=2, lengths=[3], slot_lengths=[1])
    weights = learner.thinned()
    assert (weights[targets > 0] == 1).all()
    assert np.count_nonzero(weights) < 12_000
    some, every = (
        softmax(learner.fit(w, C=1).logits(rows), axis=1) for w in (weights, np.ones(40_000))
    )
    assert abs(some - every).max() < 0.05


def test_calibration_finds_the_true_slope_and_shift():
    random = np.random.default_rng(0)
    odds = random.normal(0, 3, 20_000)
    truth = random.random(len(odds)) < expit(0.5 * odds + 1)
    assert fit_calibration(odds, truth) == pytest.approx((0.5, 1), abs=0.05)


def test_few_cases_move_the_calibration_little():
    assert fit_calibration(np.empty(0), np.empty(0, bool)) == pytest.approx((1, 0), abs=1e-3)
    assert fit_calibration(np.array([2.0, 3.0]), np.ones(2, bool)) == pytest.approx((1, 0), abs=0.3)
