"""The traffic of a round's last stage, with everyone at the ship. It runs on the manual clock."""

import numpy as np

from game.sim.expedition.timeline import RoundPhase
from tests.bench.load_client import Crowd
from tests.support.stepper import SERVER, Match

_PLAYERS = 32
_JOINING = 0.65  # of the round; by then the collapse has begun to drive the spawns towards the ship
_AT_THE_SHIP = 40.0  # metres


def finale(round_seconds):
    match = Match(bots=_PLAYERS, round_seconds=round_seconds)
    match.run(round_seconds * _JOINING)
    world, ports = match.world, [match.network.port(("127.0.0.1", 2000 + number)) for number in range(_PLAYERS)]
    crowd, ship = Crowd(ports, SERVER, match.now), world.expedition.extraction_points.ship.position
    # They fight around it, and stay ashore: those who board cost nothing.
    crowd.rally = ship[np.newaxis], world.expedition.rules.expedition.ship.radius + 6.0
    match.watch = lambda match: crowd.act(match.now)
    match.run_until(lambda: world.expedition.timeline.phase(world.tick) == RoundPhase.ESCAPE, round_seconds)
    crowd.start_counting(match.now)
    near = []
    while not world.is_over:
        match.step()
        near.append(np.mean(np.linalg.norm(crowd.places() - ship, axis=1) < _AT_THE_SHIP))
    return {"down_kb_s_finale": crowd.down_kb_s(match.now), "finale_share_at_ship": float(np.mean(near))}
