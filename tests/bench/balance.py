"""Scripted people try to break a free-for-all. Each round is a first planet, and biomes take turns.

best_single_win_share  of the rounds of eight that it played, those won by the one-track strategy that won most often.
objective_score_ratio  the mean score of obeying the objective line, over that of the best strategy, itself included.
                       `objective_lead` leaves it out, and so can pass 1.
world_damage_share     of the damage that those players took, what came from creatures and the planet.
newcomer_rank_easy     the median rank of a real client that obeys the line in Play's easy game.
weapons_with_a_role    see weapon_roles.py.

Each `_error` is a standard error, from resampling the rounds. tests/support/people/ has the players and the strategies.
Most rounds of eight use its direct seats, and `client_rounds` of them eight real clients.
"""

import itertools
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from tests.bench import weapon_roles
from tests.bench.balance_play import Setup, easy_game, lineup, play
from tests.support.people.strategies import OBEY, ONE_TRACK, PLANS

_FIRST_SEED = 26_001  # tuning and the quick run use those below 1,000
_RESAMPLES = 2000
_FULL = {"direct": 32, "clients": 1, "easy": 7, "seconds": None, "control_seconds": 240.0}
_QUICK = {"direct": 1, "clients": 1, "easy": 1, "seconds": 30.0, "control_seconds": 60.0}


def run(quick):
    size, seeds = (_QUICK, itertools.count(1)) if quick else (_FULL, itertools.count(_FIRST_SEED))
    seconds, turns = size["seconds"], range(size["direct"] + size["clients"])
    eights = [Setup(next(seeds), lineup(turn), turn < size["clients"], round_seconds=seconds) for turn in turns]
    easies = [easy_game(next(seeds), clients=True, round_seconds=seconds) for _ in range(size["easy"])]
    # The controls: a line that says to hide, and a planet with no creatures.
    bad_line = {"line": "hide", "round_seconds": size["control_seconds"]}
    cast = OBEY, "gather", "hunt", "zones", "camp_ship", "toll", "hide", "hide"
    controls = [Setup(next(seeds), cast, npcs=0.0, **bad_line), easy_game(next(seeds), **bad_line)]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        jobs = [pool.submit(play, setup) for setup in (*eights, *easies, *controls)]
        roles = pool.submit(weapon_roles.run, quick)
        *rounds, bare, lost = (job.result() for job in jobs)
        measured = of_eights(rounds[: len(eights)]) | of_easy_games(rounds[len(eights) :]) | roles.result()
    control = of_eights([bare]) | of_easy_games([lost])
    return measured | {
        **_cross_check(rounds[: size["clients"]], rounds[size["clients"] : len(eights)]),
        "control_best_single_win_share": control["best_single_win_share"],
        "control_objective_score_ratio": control["objective_score_ratio"],
        "control_world_damage_share": control["world_damage_share"],
        "control_newcomer_rank_easy": control["newcomer_rank_easy"],
    }


def _cross_check(by_clients, direct):
    """Whether real clients play as the direct seats do. The errors take each player as a sample."""
    measured = {"client_rounds": len(by_clients)}
    for seats, rounds in (("clients", by_clients), ("direct", direct)):
        stays = [stay for stays in rounds for stay in stays]
        world = sum(stay.damage["world"] for stay in stays) / max(sum(stay.damage.total() for stay in stays), 1)
        measured[f"{seats}_world_damage_share"] = world
        for figure in ("score", "kills"):
            values = [getattr(stay, figure) for stay in stays]
            measured[f"{seats}_{figure}"] = float(np.mean(values))
            measured[f"{seats}_{figure}_error"] = float(np.std(values, ddof=1) / len(values) ** 0.5)
    return measured


def of_eights(rounds):
    """Each round is a list of stays."""
    names = list(PLANS)
    played, wins, scores, hurt = (np.zeros((len(rounds), len(names))) for _ in range(4))
    hurt_by_world = np.zeros_like(hurt)
    for row, stays in enumerate(rounds):
        best = max(stay.score for stay in stays)
        for stay in stays:
            cell = row, names.index(stay.strategy)
            played[cell] += 1
            wins[cell] += (stay.score == best) / sum(other.score == best for other in stays)
            scores[cell] += stay.score
            hurt[cell] += stay.damage.total()
            hurt_by_world[cell] += stay.damage["world"]
    line, singles = names.index(OBEY), [names.index(name) for name in ONE_TRACK]

    def figures(weights):
        """`weights` says how often each round counts, in each sample."""
        count = np.maximum(weights @ played, 1)
        shares, means = weights @ wins / count, weights @ scores / count
        return {
            "best_single_win_share": shares[:, singles].max(axis=1),
            "objective_score_ratio": means[:, line] / np.maximum(means.max(axis=1), 1),
            "objective_lead": means[:, line] / np.maximum(means[:, singles].max(axis=1), 1),
            "world_damage_share": (weights @ hurt_by_world).sum(axis=1) / np.maximum((weights @ hurt).sum(axis=1), 1),
            **{f"win_share_{name}": shares[:, column] for column, name in enumerate(names)},
            **{f"score_{name}": means[:, column] for column, name in enumerate(names)},
        }

    everyone = [stay for stays in rounds for stay in stays]
    return _with_errors(figures, len(rounds)) | {
        "rounds": len(rounds),
        "boarded_share": float(np.mean([stay.boarded for stay in everyone])),
        "crown_won_share": sum(stay.points["crown"] > 0 for stay in everyone) / len(rounds),
    }


def of_easy_games(rounds):
    ranks = np.array([next(stay.rank for stay in stays if stay.strategy == OBEY) for stays in rounds])

    def figures(weights):
        return {
            "newcomer_rank_easy": np.array([np.median(np.repeat(ranks, sample)) for sample in weights]),
            "newcomer_win_share_easy": weights @ (ranks == 1) / len(ranks),
        }

    return _with_errors(figures, len(rounds)) | {"easy_rounds": len(rounds)}


def _with_errors(figures, rounds):
    """The bootstrap, which also serves for a median and for the best of several."""
    samples = figures(np.random.default_rng(0).multinomial(rounds, [1 / rounds] * rounds, _RESAMPLES))
    measured = {}
    for key, (value,) in figures(np.ones((1, rounds), int)).items():
        measured[key], measured[f"{key}_error"] = float(value), float(samples[key].std())
    return measured
