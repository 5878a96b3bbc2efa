"""The finder against real corpora. No test set is used."""

import pytest

from step.studies.time_scoring import time_scores, with_found_times


@pytest.mark.parametrize(
    ("name", "floor"), [("te3-dev", 0.74), ("WikiWars-dev", 0.88), ("tweets-dev", 0.83)]
)
def test_values_keep_their_accuracy(corpora, name, floor):
    import score_times

    gold = score_times.scored_sets()[name]
    assert time_scores(gold, with_found_times(gold))["time_value"].f1 >= floor
