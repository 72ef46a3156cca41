import math

import numpy as np

from game.sim.events import EventKind
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.prizes.state import Crown, CrownPhase, Reason
from game.sim.rules.scoring import pay
from tests.ai.test_expedition import calm_round, put_near, run


def test_a_rival_fetches_the_crown_sets_off_home_and_boards_with_it():
    game = calm_round()
    expedition, ship = game.expedition, game.expedition.extraction_points.ship.position
    game.world.tick = expedition.timeline.crown_lands()
    run(game, 0.3)
    me = put_near(game, 0, expedition.crown.place, 25.0)
    run(game, 10.0, until=EventKind.PRIZE)
    assert expedition.crown.wearer == 0
    run(game, 1.5)
    assert game.bots[0].state.startswith("carrying the crown home")
    game.world.tick = expedition.timeline.begins(RoundPhase.ESCAPE)
    put_near(game, 0, ship, 20.0)
    run(game, 12.0, until=EventKind.BOARD)
    assert (me.aboard, game.world.scores[0].crown_points > 0) == (True, True)


def test_a_hunter_goes_after_the_crowns_carrier_and_otherwise_the_wanted_leader():
    game = calm_round(bots=2, phase=RoundPhase.BANKING)
    game.world.zones["dormant"][:] = 1
    prey = put_near(game, 1, game.expedition.extraction_points.ship.position, 0.0)
    put_near(game, 0, prey.position, 90.0, hunting=1.0)
    pay(game.world, 1, Reason.HOLDING, 1000)
    run(game, 2.5)
    assert game.bots[0].state.startswith("hunting")
    game.expedition.crown = Crown(CrownPhase.CARRIED, carrier=1)
    put_near(game, 0, prey.position, 120.0)
    run(game, 1.5)
    assert game.bots[0].state.startswith("hunting the crown")
    assert math.dist(game.bots[0].about, prey.position) < 15.0


def test_a_rival_holds_its_zone_gathers_what_grows_there_and_defends_it():
    game = calm_round()
    zones, number = game.world.zones, int(np.argmin(game.world.zones["dormant"]))
    zones["dormant"][:] = 1
    zones["dormant"][number], zones["owner"][number] = 0, 1
    me = put_near(game, 0, game.world.planet.zones["position"][number], 15.0, hunting=0.0)
    game.world.tick = ticks(game.expedition.rules.expedition.zones.crystal_seconds - 4.0)
    run(game, 3.0)
    assert game.bots[0].state.startswith("holding its zone")
    run(game, 10.0, until=EventKind.LOOT)
    assert me.cargo == game.expedition.rules.expedition.zones.crystal_value
    zones["claimant"][number], zones["progress"][number] = 2, 900_000
    run(game, 1.5)
    assert game.bots[0].state.startswith("defending its zone")
