"""How NPCs' stats differ from a player's. The meaning of each value stands in assets/tuning/species.toml."""

from game.tuning.files import Count, NonNegative, Positive, Section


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
    health: Positive
    shield: NonNegative
    damage_factor: NonNegative
    bounty: Count
    booster: Booster = Booster()


class SpeciesTable(Section, frozen=True):
    lying_seconds: Positive
    grunt: Species
    droid: Species
