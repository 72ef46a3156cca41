"""The factors by which a biome changes the tuning and the rules."""

import math
from typing import Annotated

import msgspec
from msgspec.structs import replace

from game.tuning.expedition import Rules
from game.tuning.files import Section
from game.tuning.tuning import Tuning

Factor = Annotated[float, msgspec.Meta(ge=0.05, le=20)]


class BiomeModifiers(Section, frozen=True):
    text: Annotated[str, msgspec.Meta(max_length=60)] = ""  # for the vote
    gravity: Factor = 1.0
    grip: Factor = 1.0  # of feet on the ground
    meteors: Factor = 1.0

    def tuning(self, tuning: Tuning) -> Tuning:
        movement = tuning.movement
        run, air, slide = movement.run, movement.air, movement.slide
        braking = math.sqrt(self.grip)  # a slide on ice is longer, but must still end
        movement = replace(
            movement,
            run=replace(run, acceleration=run.acceleration * self.grip, excess_braking=run.excess_braking * braking),
            air=replace(air, gravity=air.gravity * self.gravity),
            slide=replace(slide, friction=slide.friction * braking),
        )
        return replace(tuning, movement=movement)

    def rules(self, rules: Rules) -> Rules:
        meteors = replace(rules.expedition.meteors, seconds_apart=rules.expedition.meteors.seconds_apart / self.meteors)
        return replace(rules, expedition=replace(rules.expedition, meteors=meteors))
