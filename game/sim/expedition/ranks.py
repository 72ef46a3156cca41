"""The chessboard's loose squares, which drop out one after another once a player has trodden on one."""

import numpy as np

from game.core.arrays import lengths
from game.planet.breaking.breaks import break_pieces, break_tick, plates_under
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.sim.world import World
from game.tuning.expedition import LooseSquares


def tread(world: World, rules: LooseSquares) -> None:
    """Only players set them off, or the patrols would clear the board before anyone came."""
    planet, players = world.planet, world.living_players()
    modes = world.characters["mode"][players]
    places = world.characters["position"][players[(modes == MoveMode.GROUND) | (modes == MoveMode.SLIDE)]]
    plates, runs = plates_under(planet, places), planet.pieces["loose"]
    warning = ticks(max(rules.warning_seconds, world.tuning.rewind.max_age_seconds))
    for plate in plates[runs[plates] != 0].tolist():
        if planet.collision.states["goes"][plate] > world.tick + 2 * warning:  # or it is going already
            run = np.flatnonzero(runs == runs[plate])
            run = run[np.argsort(lengths(planet.pieces["centre"][run] - planet.pieces["centre"][plate]), kind="stable")]
            when = [break_tick(world.tick + warning + ticks(rules.seconds_apart * turn)) for turn in range(len(run))]
            break_pieces(planet, run, np.array(when))
