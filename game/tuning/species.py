"""The kinds of character, as rows of a table. The meaning of each value stands in assets/tuning/species.toml."""

import re
from typing import Annotated

from msgspec import Meta

from game.core.kernels import ArrayLayout
from game.tuning.body import Proportions
from game.tuning.files import Count, NonNegative, Positive, Section, Share
from game.tuning.npcs.leaps import Leap

SPECIES_BITS = 5
MAX_SPECIES = 1 << SPECIES_BITS


class Booster(Section, frozen=True):
    fuel_seconds: NonNegative = 0.0
    least_fuel_seconds: NonNegative = 0.0
    refuel_rate: NonNegative = 0.0
    windup_seconds: NonNegative = 0.0
    speed: NonNegative = 0.0
    climb_speed: NonNegative = 0.0
    acceleration: NonNegative = 0.0
    exposed_seconds: NonNegative = 0.0
    exposed_factor: Positive = 1.0


class Species(Section, frozen=True):
    name: str
    health: Positive
    model: str
    shield: NonNegative = 0.0
    damage_factor: NonNegative = 1.0
    bounty: Count = 0
    steadiness: Share = 0.0
    ai_profile: str = ""
    step_sound: str = "step"
    death_sound: str = "death"
    body: Proportions = Proportions()
    booster: Booster = Booster()
    leap: Leap = Leap()

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,23}", self.name):
            raise ValueError("a species' name must be at most 24 small letters, digits and underscores")
        if self.leap.reach and self.booster.fuel_seconds:
            raise ValueError("a species may have a `booster` or a `leap`, but not both")

    @property
    def attack(self) -> str | None:
        """What a creature that leaps attacks with. It holds no weapon."""
        return None if not self.leap.reach else "Shock wave" if self.leap.wave.reach else "Claws"

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


# The rows that `Archetype` names. Their health is in match.toml.
BUILT_IN = Species("absent", 1.0, ""), Species("player", 1.0, "astronaut"), Species("dummy", 1.0, "mannequin")


class SpeciesTable(Section, frozen=True):
    """A character's `archetype` is its row here."""

    lying_seconds: Positive
    rows: Annotated[list[Species], Meta(max_length=MAX_SPECIES), ArrayLayout(Species, (MAX_SPECIES,))]

    def __post_init__(self) -> None:
        if tuple(self.rows[: len(BUILT_IN)]) != BUILT_IN or len(self.archetypes) < len(self.rows):
            raise ValueError("no species may be called `absent`, `player` or `dummy`, or the same as another")

    @property
    def archetypes(self) -> dict[str, int]:
        return {row.name: archetype for archetype, row in enumerate(self.rows)}

    def of(self, archetype: int) -> Species:
        """An unknown number gives the absent species."""
        return self.rows[archetype if 0 <= archetype < len(self.rows) else 0]
