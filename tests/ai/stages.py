"""Hand-built scenes as planets that bots can be put on."""

from ai.nav.navigator import Navigator
from game.core.kernels import new_table
from game.planet.planet import NO_MESH, Planet, PlanetSpec, Site
from game.sim.events import EventKind
from tests.support.drills.ai_field import Field
from tests.support.scenes import PACKED_TUNING, RADIUS, TUNING

FOOT = -1.0  # props reach into the ground


def field_on(stage, tuning=TUNING):
    spawns = new_table(Site, 1)
    spawns[0] = (stage.at(0, 0), stage.forward)
    planet = Planet(PlanetSpec(0), RADIUS, NO_MESH, NO_MESH, stage.collision(), new_table(Site, 0), spawns, 0)
    return Field(planet, Navigator(planet, PACKED_TUNING), tuning)


def pen(stage, half, height):
    """Four walls around the centre."""
    for side in ((-half - 0.4, -half), (half, half + 0.4)):
        stage.box(side, (-half - 0.4, half + 0.4), (FOOT, height)).box((-half, half), side, (FOOT, height))
    return stage


def attackers(events):
    """The slots that fired or swung."""
    return events["actor"][(events["kind"] == EventKind.SHOT) | (events["kind"] == EventKind.SWING)].tolist()


def remembered(field, bot):
    """Its contacts, by slot."""
    return {
        int(row.slot): row
        for row in field.bot_manager.blackboards[bot.slot].memory.contacts[:-1]
        if row.confidence > 0.0
    }
