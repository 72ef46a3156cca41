"""Hand-built scenes as planets that bots can be put on."""

from ai.nav.navigator import Navigator
from game.sim.events import EventKind
from tests.support.drills.ai_field import Field
from tests.support.scenes import PACKED_TUNING, TUNING, planet_on

FOOT = -1.0  # props reach into the ground


def field_on(stage, tuning=TUNING):
    planet = planet_on(stage)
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
