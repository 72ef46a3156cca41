"""A team's pings in one frame, as the view needs them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.vec import Vec3
from game.sim.pings.state import PingKind
from game.tuning.npcs.elites import Suit


class ShownPing(NamedTuple):
    pinger: int
    kind: PingKind
    place: Vec3
    name: str  # of what is there
    suit: Suit
    scale: float  # of the enemy's body; 0 if it is not on a character
    in_sight: bool  # the pinger sees that enemy now
    age: float  # in seconds
    seconds_left: float
    coming: int  # how many bots


class PingNews(NamedTuple):
    ping: ShownPing
    speaker: int
    coming: bool | None  # a bot's answer; None for the ping itself


@dataclass(slots=True)
class PingsFrame:
    shown: list[ShownPing] = field(default_factory=list)
    news: list[PingNews] = field(default_factory=list)  # in this frame
    refused: bool = False  # the player has just pinged once too often
