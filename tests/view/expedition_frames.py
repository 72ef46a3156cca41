"""Hand-made journeys. Nothing here needs Panda3D."""

from game.client.expedition.frame import ExpeditionFrame
from game.core.kernels import new_table
from game.protocol.expedition import NO_RESULTS, InventoryUpdate, SaveStatus
from game.sim.expedition.inventory import Inventory
from game.sim.expedition.pickups import MAX_PICKUPS, Loot, Pickup
from game.sim.expedition.timeline import Timeline
from game.sim.limits import ticks
from game.sim.rules.teams import Sides
from game.tuning.loading import load_rules
from tests.support.pay import with_round_rates

RULES = with_round_rates(load_rules())


def expedition_on(planet, seconds):
    """So long into a round of seven minutes."""
    return ExpeditionFrame(
        rules=RULES,
        mode=Sides.FREE_FOR_ALL,
        planet_number=1,
        timeline=Timeline(0, ticks(420), RULES.expedition, planet.radius),
        tick=ticks(seconds),
        extraction_points=planet.extraction_points,
        pickups=new_table(Pickup, MAX_PICKUPS),
        meteors=[],
        cargo=0,
        inventory_update=InventoryUpdate(Inventory(), SaveStatus.SAVED),
        extraction=None,
        dropping=False,
        aboard=False,
        crew=[],
        departure=ticks(420),
        burst=None,
        intermission=None,
        star_map=None,
        results=NO_RESULTS,
        paused=False,
    )


def lay(expedition, position, value=10, kind=Loot.CRYSTAL, expires=0):
    row = expedition.pickups[int(expedition.pickups["value"].argmin())]
    row.value, row.kind, row.expires, row.position = value, kind, expires, position
