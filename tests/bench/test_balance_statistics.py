from collections import Counter

import pytest

from tests.bench.balance import of_easy_games, of_eights
from tests.bench.balance_play import BOT, Stay, lineup
from tests.support.people.strategies import OBEY, ONE_TRACK


def round_of(**scores):
    damage = Counter(world=10, rivals=25, own=5)
    return [Stay(name, score, points={"crown": 0}, damage=damage) for name, score in scores.items()]


def test_a_strategy_is_judged_by_the_rounds_that_it_played_and_a_tie_is_shared():
    measured = of_eights(
        [round_of(obey=100, hunt=300), round_of(obey=200, zones=200), round_of(obey=300, hunt=200, zones=0)]
    )
    assert (measured["win_share_hunt"], measured["win_share_zones"], measured["win_share_obey"]) == (0.5, 0.25, 0.5)
    assert measured["best_single_win_share"] == 0.5
    assert measured["objective_score_ratio"] == measured["objective_lead"] == 200 / 250
    assert measured["world_damage_share"] == 0.25


def test_the_error_of_a_mean_is_its_standard_error():
    measured = of_eights([round_of(obey=score, hunt=50) for score in (100, 300) * 8])
    assert measured["score_obey_error"] == pytest.approx(100 / 16**0.5, rel=0.1)
    assert (measured["score_hunt_error"], measured["objective_score_ratio"], measured["objective_lead"]) == (0, 1, 4)


def test_the_newcomers_rank_is_the_median():
    rounds = [[Stay(BOT, rank=1), Stay(OBEY, rank=rank)] for rank in (2, 8, 3)]
    assert of_easy_games(rounds)["newcomer_rank_easy"] == 3


def test_every_round_seats_the_line_and_seven_others_and_all_play_equally_often():
    lineups = [lineup(turn) for turn in range(2 * len(ONE_TRACK))]
    assert all(len(set(players)) == 8 and OBEY in players for players in lineups)
    counts = Counter(name for players in lineups for name in players)
    assert {counts[name] for name in ONE_TRACK} == {14}
