"""The reliable messages for what players wear, and for what they have done."""

from typing import Annotated

import msgspec

from game.protocol.message import Message, Slot
from game.tuning.cast.wardrobe import CAST, DEFAULT_CHARACTER, HATS, NO_HAT, character_of_rival

MAX_AWARDS = 4
MAX_AWARD_TEXT = 80

_Key = Annotated[str, msgspec.Meta(max_length=64)]
_Line = Annotated[str, msgspec.Meta(max_length=MAX_AWARD_TEXT)]
Amounts = Annotated[dict[_Key, Annotated[int, msgspec.Meta(ge=0, le=2**62)]], msgspec.Meta(max_length=64)]


class Outfit(msgspec.Struct, frozen=True, array_like=True):
    """How a player looks: a key of `CAST`, and one of `HATS` or `NO_HAT`. Hitboxes do not depend on it."""

    character: _Key = DEFAULT_CHARACTER
    hat: _Key = NO_HAT

    @staticmethod
    def of_rival(name: str) -> "Outfit":
        return Outfit(character_of_rival(name))

    def known(self) -> "Outfit":
        """With the defaults in place of whatever this release lacks."""
        character = self.character if self.character in CAST else DEFAULT_CHARACTER
        return Outfit(character, self.hat if self.hat in HATS else NO_HAT)


DEFAULT_OUTFIT = Outfit()


class Dress(Message, frozen=True):
    """Change the sender's outfit, at any time. Everyone learns of it from `Standings`."""

    outfit: Outfit


class Award(msgspec.Struct, frozen=True, array_like=True):
    title: _Line
    name: _Line  # of the player who has won it
    team: Slot
    reason: _Line


class Deeds(Message, frozen=True):
    """What the receiver has done, by the keys of assets/cast/deeds.toml. It holds only the deeds that have changed."""

    planet: Amounts  # on this planet so far
    gained: Amounts  # since the last such message, so that a player who rejoins counts nothing twice
