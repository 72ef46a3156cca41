"""The four suits that an NPC may wear. The meaning of each value stands in assets/tuning/elites.toml."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from game.tuning.files import Count, NonNegative, Section, Share
from game.tuning.species import Species

SUIT_BITS = 3

Factor = Annotated[float, Meta(ge=0.01, le=100)]
Reach = Annotated[float, Meta(ge=0.5, le=40)]  # within an NPC's earshot, so that whoever it affects is sent the elite
Seconds = Annotated[float, Meta(ge=0.05, le=600)]
Speed = Annotated[float, Meta(ge=0, le=50)]


class Suit(IntEnum):
    """An elite's. A team is also named for a suit, but that is `suit_of` in game/sim/rules/teams.py."""

    NONE = 0
    HEARTS = 1
    SPADES = 2
    CLUBS = 3
    DIAMONDS = 4


def known_suit(number: int) -> Suit:
    """The wire has room for numbers that are no suit."""
    return Suit(number) if 0 <= number <= max(Suit) else Suit.NONE


class SuitTraits(Section, frozen=True):
    epithet: Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z -]{0,15}\Z")]
    health_factor: Factor
    bounty_factor: Factor
    reach: Reach
    warning_seconds: Seconds


class RepeatedPower(SuitTraits, frozen=True):
    active_seconds: Seconds
    rest_seconds: Seconds


class Hearts(RepeatedPower, frozen=True):
    heal_per_second: NonNegative


class Spades(RepeatedPower, frozen=True):
    damage_share: Share
    alarm_distance: NonNegative


class Clubs(RepeatedPower, frozen=True):
    lane_radius: Annotated[float, Meta(ge=0.1, le=10)]
    shove_speed: Speed
    lift_speed: Speed


class Diamonds(SuitTraits, frozen=True):
    crystals: Annotated[int, Meta(ge=1, le=32)]
    crystal_value: Count


class Elites(Section, frozen=True):
    hearts: Hearts
    spades: Spades
    clubs: Clubs
    diamonds: Diamonds

    def of(self, suit: int) -> SuitTraits | None:
        """None for no suit, and for a number that is unknown."""
        return (self.hearts, self.spades, self.clubs, self.diamonds)[suit - 1] if 0 < suit <= max(Suit) else None

    def title(self, species: Species, suit: int) -> str:
        """It names the power and not the suit, which players would take for a team."""
        traits = self.of(suit)
        return f"{traits.epithet} {species.title.lower()}" if traits else species.title

    def bounty(self, species: Species, suit: int) -> int:
        traits = self.of(suit)
        return round(species.bounty * traits.bounty_factor) if traits else species.bounty
