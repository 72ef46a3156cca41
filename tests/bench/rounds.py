"""Whole rounds among eight normal rivals, with NPCs, on the manual clock. The biomes take turns.

boarded_share     bots that boarded, of all that played.
banked_share      cargo banked, before the multipliers, of cargo picked up. Stolen cargo counts as picked up again.
quiet_gap_p95_s   the time between two happenings of one bot: a hit given to or taken from a character, a pickup or a
                  capture. The landing and the end count too. Happenings within 3 s of each other are one.
unreachable_sites arenas, checkpoints and ships' sites to which the navigation graph has no way on foot from one of
                  five spawns. Every eleventh planet is of a larger size.
crown_won_share   rounds in which someone carried the crown aboard.
ledger_error      the largest, over every second of every round.

The quick run plays one short round on each biome. The full run plays whole ones, and then rounds in which
three bots always bank early, three always wait for the ship, one hides and one plays as usual: see rounds_greed.py.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from ai.expedition import shopping
from game.planet.biome import biome_names
from game.planet.planet import PlanetSpec
from game.sim.expedition.inventory import Inventory
from tests.bench.by_biome import by_biome
from tests.bench.rounds_greed import compare_policies, seating
from tests.bench.rounds_play import play
from tests.support.drills.site_reachability import unreachable_sites
from tests.support.planets import biome_of
from tests.support.stepper import RULES

_SEATS = 8
_FIRST_SEED = 18_301  # the bots were tuned on seeds below 1,000
_NEVER = 100  # planets
_LARGER = (16, 32, 128)
_ROUNDS = 10  # on each biome. Rounds differ so much that these leave a biome's shares in doubt by 0.03 to 0.07
_POLICY_ROUNDS = 16
_SHORT_SECONDS = 150  # of a round in the quick run


def run(quick):
    biomes = biome_names()
    seeds = range(_FIRST_SEED, _FIRST_SEED + len(biomes) * (1 if quick else _ROUNDS))
    rounds = _play_all({seed: ["usual"] * _SEATS for seed in seeds}, _SHORT_SECONDS if quick else None)
    stays, stays_on = [stay for played, _ in rounds for stay in played], {biome: [] for biome in biomes}
    for seed, (played, _) in zip(seeds, rounds, strict=True):
        stays_on[_spec(seed).biome] += played
    measured = by_biome(_shares, stays_on)
    sizes = [_LARGER[turn // 33 % 3] if turn % 11 == 0 else _SEATS for turn in range(1, 101)]
    planets = [_spec(seed, seats) for seed, seats in enumerate(sizes, _FIRST_SEED)]
    with _pool() as pool:
        missed, tried = np.sum(
            list(pool.map(unreachable_sites, planets[: len(biomes) if quick else None])), axis=0
        ).tolist()
    measured |= {"unreachable_sites": missed, "ledger_error": max(error for _, error in rounds), "sites": tried}
    measured |= {
        "rounds": len(rounds),
        "gathered_per_minute": sum(stay.gathered for stay in stays) / sum(stay.minutes for stay in stays),
        "crown_won_share": _mean(any(stay.crown_points for stay in played) for played, _ in rounds),
        **{
            f"{source}_share": sum(getattr(stay, source) for stay in stays) / sum(stay.score for stay in stays)
            for source in ("zone_points", "bounty_points", "crown_points")
        },
        "deaths_per_round": _mean(stay.deaths for stay in stays),
        "paid_per_round": _mean(stay.paid for stay in stays),
        "upgrades_saved_per_round": _mean(stay.upgrades_saved for stay in stays),
        "full_build_planets": _mean(planets_to_full_build(stays, seed) for seed in range(200)),
    }
    if not quick:
        each_round = [_shares(played) for played, _ in rounds]
        for key in each_round[0]:
            measured[f"{key}_least"], *_, measured[f"{key}_most"] = sorted(shares[key] for shares in each_round)
            measured[f"{key}_error"] = float(
                np.std([shares[key] for shares in each_round], ddof=1) / len(rounds) ** 0.5
            )
        rounds = _play_all({seeds.stop + turn: seating(turn) for turn in range(_POLICY_ROUNDS)})
        measured |= compare_policies([played for played, _ in rounds])
    return measured


def _play_all(policies_by_seed, seconds=None):
    with _pool() as pool:
        return list(pool.map(partial(play, seconds=seconds), map(_spec, policies_by_seed), policies_by_seed.values()))


def _pool():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


def planets_to_full_build(stays, seed):
    """For a player whose planets go like random `stays`, who takes the zones' best offers and hoards until done."""
    catalogue, inventory, luck = RULES.catalogue, Inventory(slots=RULES.catalogue.equipped), np.random.default_rng(seed)
    for planets in range(1, _NEVER):
        stay = stays[luck.integers(len(stays))]
        for _ in range(stay.upgrades_saved):
            inventory = inventory.with_offer(catalogue, int(luck.integers(2**31)))
            if choice := shopping.answer(inventory, list(catalogue.upgrades), catalogue):
                inventory = inventory.after_choosing(*choice, catalogue, 0)
            inventory = inventory.after_declining(inventory.offer, catalogue, 0)
        inventory = inventory.banked(stay.paid)
        best = sorted([*inventory.tiers.values(), *[0] * catalogue.equipped])[-catalogue.equipped :]
        if inventory.savings.crystals >= sum(sum(catalogue.prices[tier:]) for tier in best):
            return planets
    return _NEVER


def _shares(stays):
    return {
        "boarded_share": _mean(stay.boarded for stay in stays),
        "banked_share": sum(stay.banked for stay in stays) / sum(stay.gathered for stay in stays),
        "quiet_gap_p95_s": float(np.percentile([gap for stay in stays for gap in stay.gaps], 95)),
    }


def _spec(seed, seats=_SEATS):
    return PlanetSpec(seed, seats, biome_of(seed))


def _mean(values):
    return float(np.mean(list(values)))
