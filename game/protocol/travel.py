"""The reliable messages of the way from one planet to the next: who is aboard, the star map, and the vote."""

from typing import Annotated

import msgspec

from game.planet.planet import PlanetSpec
from game.protocol.expedition import MAX_CHOICES, Choice, SeatSlot
from game.protocol.message import Message, Tick
from game.sim.limits import MAX_SEATS
from game.tuning.files import Count

SHOWN_BEHIND = 3
"""How many of the planets that have been visited a star map shows."""

Slots = Annotated[list[SeatSlot], msgspec.Meta(max_length=MAX_SEATS)]


class Manifest(Message, frozen=True):
    """It is sent whenever it changes, from the ship's landing on."""

    aboard: Slots  # in the order of boarding
    departure: Tick  # the round ends then, which may be sooner than `NewRound.end_tick`


class Branch(msgspec.Struct, frozen=True, array_like=True):
    spec: PlanetSpec
    onward: Annotated[list[PlanetSpec], msgspec.Meta(max_length=MAX_CHOICES)]  # none if it ends the expedition


class StarMap(Message, frozen=True):
    """It comes once, before the first `Intermission`."""

    visited: Annotated[list[PlanetSpec], msgspec.Meta(min_length=1, max_length=SHOWN_BEHIND)]  # the last is this one
    branches: Annotated[list[Branch], msgspec.Meta(min_length=1, max_length=MAX_CHOICES)]  # to vote between


class Course(msgspec.Struct, frozen=True, array_like=True):
    """The outcome of the vote. The next `NewRound` will be on this very spec, so a client can begin to generate it."""

    spec: PlanetSpec
    drawn: bool  # by lot, among those with the most votes
    tick: Tick  # at which the flight began


class Intermission(Message, frozen=True):
    """The vote, and who is ready. It opens when the first human player boards, and is sent whenever it changes."""

    votes: Annotated[list[tuple[SeatSlot, Choice]], msgspec.Meta(max_length=MAX_SEATS)]
    ready: Slots
    waiting_for: Count  # human players who are not ready yet
    end_tick: Tick
    course: Course | None = None  # once the vote has closed
