"""Whether bots fall off a planet that breaks: whole rounds among eight normal rivals, with NPCs, on every biome.

`FallWatch` says what a fall is, and when it is forced. In the control, the bots never learn of a break.
"""

from unittest.mock import patch

import numpy as np

from game.planet.biome import biome_names
from game.planet.planet import PlanetSpec
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from tests.support.bot_rounds import BotRound
from tests.support.drills.falls import FallWatch

_BOTS = 8
_FIRST_SEED = 18_100  # the bots were tuned on seeds below 100
_ROUNDS = 3  # on each biome
_QUICK_SECONDS = 30  # from the start of the collapse, when every chasm is open


def measure(quick):
    """The quick run plays part of a round, on every third biome."""
    biomes, turns = (biome_names()[::3], 1) if quick else (biome_names(), _ROUNDS)
    specs = [PlanetSpec(_FIRST_SEED + turn, _BOTS, biome) for biome in biomes for turn in range(turns)]
    rounds = [falls_in(spec, quick) for spec in specs]
    unforced = np.array([_unforced(falls) for falls in rounds])
    with patch("ai.nav.navigator.heed_warnings"):
        blind = falls_in(specs[0], quick)
    return {
        "unforced_falls": float(unforced.mean()),
        "unforced_falls_error": float(unforced.std(ddof=1) / np.sqrt(len(rounds))),
        "unforced_falls_highest_biome": float(unforced.reshape(len(biomes), -1).mean(axis=1).max()),
        "control_unforced_falls": _unforced(blind),
        "falls": sum(map(len, rounds)),
        "falls_fatal": sum(fall.fatal for falls in rounds for fall in falls),
        "bot_rounds": len(rounds) * _BOTS,
    }


def falls_in(spec, quick=False):
    game = BotRound(spec, _BOTS)
    world, end = game.world, game.world.end_tick
    if quick:
        world.tick = game.expedition.timeline.begins(RoundPhase.COLLAPSE)
        end = world.tick + ticks(_QUICK_SECONDS)
    watch = FallWatch(world, game.slots)
    while world.tick < end and not world.is_over:
        watch.judge(game.step())
    return watch.falls


def _unforced(falls):
    return sum(not fall.forced for fall in falls) / _BOTS
