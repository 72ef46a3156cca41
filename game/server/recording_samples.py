"""The world's tables, as a recording wants them."""

import math

from game.core.kernels import Table, kernel
from game.replay.schemas import ERRAND_STEPS, PICKUP_STEPS, PickupSample, SeatSample
from game.sim.character.state import Character
from game.sim.expedition.pickups import Pickup


@kernel
def sample_seats(samples: Table[SeatSample], characters: Table[Character]) -> None:
    for slot in range(len(samples)):
        sample, character = samples[slot], characters[slot]
        vitals = character.vitals
        sample.health, sample.shield = math.ceil(vitals.health), math.ceil(vitals.shield)
        sample.dead_ticks, sample.spent = vitals.dead_ticks, character.arms.spent[character.arms.weapon]
        sample.errand, sample.cargo = math.ceil(character.errand * ERRAND_STEPS), character.cargo
        sample.aboard = 1 if character.aboard else 0


@kernel
def sample_pickups(samples: Table[PickupSample], pickups: Table[Pickup], first_tick: int) -> None:
    for row in range(len(pickups)):
        sample, pickup = samples[row], pickups[row]
        steps = PICKUP_STEPS if pickup.value else 0  # a free row is all zeros, and costs a keyframe nothing
        x, y, z = pickup.position
        sample.value, sample.kind = pickup.value, pickup.kind if pickup.value else 0
        sample.x, sample.y, sample.z = round(x * steps), round(y * steps), round(z * steps)
        sample.expires = max(pickup.expires - first_tick, 1) if pickup.value and pickup.expires else 0
