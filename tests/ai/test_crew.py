"""Which bot goes to a downed mate."""

import pytest

from ai.expedition.crew import Crews
from game.core.vec import vec
from game.sim.rules.spawning import place_character
from tests.support.expeditions import Trip

DOWNED, NEAR, FAR = range(3)


@pytest.mark.parametrize(("is_pinned", "rescuer"), [(False, NEAR), (True, FAR)])
def test_the_nearest_bot_goes_unless_a_creature_holds_it_down(is_pinned, rescuer):
    trip = Trip(crystals=False)
    world, site = trip.world, trip.world.planet.zones[0]
    for slot in (DOWNED, NEAR, FAR):
        trip.add(slot).team = 1
        place_character(world, slot, vec(site.position + site.heading * 3.0 * slot), vec(site.heading))
    world.characters[DOWNED].downed, world.characters[NEAR].pinned = True, is_pinned
    crews = Crews(world, trip.expedition)
    crews.assign_rescues([NEAR, FAR])
    assert [slot for slot in (NEAR, FAR) if crews.knowledge_of(slot, 0).casualty] == [rescuer]
