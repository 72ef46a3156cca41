"""The crown's state, and the reasons for which points are paid. All of it is public, and clients are sent it whole."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

from game.sim.limits import MAX_SEATS

_Tick = Annotated[int, Meta(ge=0, lt=2**48)]
_Amount = Annotated[int, Meta(ge=0, le=2**62)]
_Length = Annotated[float, Meta(ge=-1e4, le=1e4)]
_Point = tuple[_Length, _Length, _Length]
_Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]


class Reason(IntEnum):
    """Why points were paid, or withheld: the `part` of a PAY event. Replays store the numbers, so only add to them."""

    CARGO = 0
    GREED = 1
    ZONE_RATE = 2
    SHIP = 3
    OMENS = 4
    CAPTURE = 5  # the event's target is the zone
    HOLDING = 6
    RECAPTURE = 7  # pays nothing
    KILL = 8  # the event's target is the victim
    LEADER = 9
    SAME_VICTIM = 10  # pays nothing
    NEWCOMER = 11  # pays nothing
    CROWN = 12


class PrizeNews(IntEnum):
    """The `part` of a PRIZE event. Replays store the numbers, so only add to them."""

    CROWN_FALLING = 0
    CROWN_LANDED = 1  # from the sky; its later landings are no news
    CROWN_TAKEN = 2  # by the actor
    CROWN_DROPPED = 3  # by the actor
    CROWN_FLED = 4  # from ground that is about to go
    CROWN_WON = 5  # by the actor, for `cargo` points
    WANTED = 6  # the target now leads, and has `cargo` points on their head
    BOUNTY_CLAIMED = 7  # by the actor, on the target


class CrownPhase(IntEnum):
    ABSENT = 0  # not yet announced, or turned off
    GUARDED = 1  # the boss wears it
    FALLING = 2  # from the sky
    LEAPING = 3  # from `origin`
    LYING = 4
    CARRIED = 5
    WON = 6


class Crown(Struct, frozen=True, array_like=True):
    phase: CrownPhase = CrownPhase.ABSENT
    place: _Point = (0.0, 0.0, 0.0)  # on the ground, where it lies or will land. A carrier's place is not told here
    origin: _Point = (0.0, 0.0, 0.0)  # of its fall or leap
    since: _Tick = 0  # when the phase began
    lands: _Tick = 0
    carrier: _Seat | None = None  # once it is won, the winner, until they leave
    worth: _Amount = 0  # in points, to its carrier, or else to someone who has never worn it
    fuel: _Amount = 0  # that it gives a co-op crew

    @property
    def is_loose(self) -> bool:
        """It lies at `place` for anyone to take, or soon will."""
        return CrownPhase.FALLING <= self.phase <= CrownPhase.LYING

    @property
    def wearer(self) -> int | None:
        """The carrier, while the crown is still on the planet."""
        return self.carrier if self.phase == CrownPhase.CARRIED else None
