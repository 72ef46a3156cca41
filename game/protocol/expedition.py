"""The reliable messages of an expedition."""

from enum import IntEnum
from typing import Annotated

import msgspec

from game.protocol.cast import MAX_AWARDS, Award
from game.protocol.message import Message, Point, Slot, Tick
from game.sim.expedition.fate import Fate
from game.sim.expedition.inventory import Inventory, Keys
from game.sim.expedition.pickups import MAX_PICKUPS, Loot
from game.sim.limits import MAX_SEATS
from game.tuning.upgrades import TIERS, Label

SeatSlot = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)]
Total = Annotated[int, msgspec.Meta(ge=-(2**62), le=2**62)]
Row = Annotated[int, msgspec.Meta(ge=0, lt=MAX_PICKUPS)]
TeamPoints = Annotated[list[tuple[Slot, Total]], msgspec.Meta(max_length=MAX_SEATS)]  # the best team first

MAX_CHOICES = 3
"""How many planets the crew can choose between."""
Choice = Annotated[int, msgspec.Meta(ge=0, lt=MAX_CHOICES)]

MAX_STORY, MAX_STORY_LINE = 6, 200

MAX_LEAVERS = 16
"""How many of the players who have left are listed, which is more than a screen shows. Team totals count them all."""


class Choose(Message, frozen=True):
    """Pick one of the upgrades on offer."""

    key: Label
    replaces: Label | None = None  # what the player gives up for it, if no slot is free


class Decline(Message, frozen=True):
    offer: Keys


class Rest(Message, frozen=True):
    """The player's choice of upgrades that do not work, in a build that is too large for the planet's slots."""

    keys: Keys


class Buy(Message, frozen=True):
    key: Label
    tier: Annotated[int, msgspec.Meta(ge=1, le=TIERS)]


class Equip(Message, frozen=True):
    keys: Keys


class Vote(Message, frozen=True):
    """For one of the star map's branches."""

    choice: Choice


class Done(Message, frozen=True):
    """The player is ready for the next planet."""

    done: bool = True


class Pause(Message, frozen=True):
    """Asked by a solo game's player, and announced by the server."""

    paused: bool


MenuAction = Choose | Decline | Rest | Buy | Equip | Vote | Done | Pause
"""What a player does in a menu."""


class PickupState(msgspec.Struct, frozen=True, array_like=True):
    row: Row
    value: Annotated[int, msgspec.Meta(ge=0, le=2**48)]
    kind: Loot
    expires: Tick
    position: Point


class Pickups(Message, frozen=True):
    """The rows that have changed. A value of 0 frees the row."""

    rows: Annotated[list[PickupState], msgspec.Meta(max_length=MAX_PICKUPS)]


class SaveStatus(IntEnum):
    """Whether a player's savings have reached the server's disk."""

    SAVED = 0  # committed to the server's disk
    SAVING = 1
    FAILED = 2  # the server keeps them in memory, and keeps trying
    PARTY = 3  # the host's rule: everyone starts fresh, and nothing is stored


class InventoryUpdate(Message, frozen=True):
    """The receiver's inventory, and whether it is saved."""

    inventory: Inventory
    safety: SaveStatus
    problem: Annotated[str, msgspec.Meta(max_length=300)] = ""


class Result(msgspec.Struct, frozen=True, array_like=True):
    """One player's round."""

    name: str
    team: Slot
    slot: SeatSlot | None  # None if they have left
    boarded: bool
    score: Total
    total: Total  # over the expedition so far
    banked: Total
    lost: Total  # cargo that went down with the planet
    upgrades_lost: Total
    zone_points: Total = 0  # with `banked` and the next two, they add up to `score`
    bounty_points: Total = 0
    crown_points: Total = 0


class Results(Message, frozen=True):
    """The server's ranking of the round, or after the last planet of the expedition. Leaving changes only a `slot`."""

    rows: Annotated[list[Result], msgspec.Meta(max_length=MAX_SEATS + MAX_LEAVERS)]  # the best first
    teams: TeamPoints  # none in a free-for-all
    decided: bool  # the first team has won, or without teams the first player
    last_planet: bool  # of the expedition, which a loss cuts short
    awards: Annotated[list[Award], msgspec.Meta(max_length=MAX_AWARDS)] = msgspec.field(default_factory=list)


class Fuel(Message, frozen=True):
    """A co-op crew's quota. It is sent whenever it changes."""

    banked: Annotated[int, msgspec.Meta(ge=0, le=2**62)]
    quota: Annotated[int, msgspec.Meta(ge=0, le=2**62)]
    barred: bool = False  # the ship, by a living boss

    @property
    def shortfall(self) -> int:
        return max(self.quota - self.banked, 0)


class Ending(Message, frozen=True):
    """How the expedition has ended. It is sent as the ship leaves its last planet."""

    fate: Fate
    winners: Annotated[list[SeatSlot], msgspec.Meta(max_length=MAX_SEATS)]  # the best first; none in a loss or a draw
    story: Annotated[list[Annotated[str, msgspec.Meta(max_length=MAX_STORY_LINE)]], msgspec.Meta(max_length=MAX_STORY)]


NO_RESULTS = Results([], [], decided=False, last_planet=False)
