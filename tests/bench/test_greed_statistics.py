from types import SimpleNamespace

import pytest

from tests.bench.rounds_greed import compare_policies, seating


def played(turn, **scores):
    return [SimpleNamespace(policy=policy, score=scores[policy]) for policy in seating(turn)]


def test_early_bankers_and_waiters_take_each_seat_equally_often():
    for seat in zip(*map(seating, range(8)), strict=True):
        assert [seat.count(policy) for policy in ("bank_early", "wait_for_ship", "usual", "hide")] == [3, 3, 1, 1]


def test_policies_are_compared_by_their_means_and_by_the_rounds_that_they_win():
    waits = [100, 100, 100, 900] * 4
    statistics = compare_policies(
        [played(turn, bank_early=600, wait_for_ship=wait, usual=700, hide=150) for turn, wait in enumerate(waits)]
    )
    assert [statistics[key] for key in ("greed_ratio", "wait_wins_share", "hide_ratio")] == [0.5, 0.25, 0.5]
    # Of 16 draws, a quarter of them lucky, the 5th and 95th percentiles are 1 and 7 lucky ones.
    assert (statistics["greed_ratio_low"], statistics["greed_ratio_high"]) == pytest.approx((150 / 600, 450 / 600))
