"""The reliable messages that span an evening: the lobby, the host's rules and the standings."""

from enum import IntEnum
from typing import Annotated

import msgspec

from game.planet.planet import PlanetSpec
from game.protocol.expedition import Total
from game.protocol.message import Message
from game.protocol.travel import Slots
from game.sim.limits import MAX_SEATS
from game.tuning.files import Count

MAX_TEAMS = 4
MAX_STANDINGS = 160
"""How many rows of the evening's standings are sent: those of a full server, and the best of those who have left."""


class ChooseSide(Message, frozen=True):
    """In the lobby of a game of teams. 0 leaves it to the server."""

    team: Annotated[int, msgspec.Meta(ge=0, le=MAX_TEAMS)]


class LobbyPhase(IntEnum):
    OPEN = 0  # until the players are ready
    HELD = 1  # until the host's `start`
    COUNTDOWN = 2
    LAUNCHED = 3  # the next `NewRound` will be on this very `destination`


class Lobby(Message, frozen=True):
    """It ends a client's round, and is sent whenever it changes until the next `NewRound`."""

    destination: PlanetSpec
    phase: LobbyPhase
    seconds: Count | None  # until the launch, if that is certain while nobody changes their mind
    ready: Slots
    choosers: Slots  # who have chosen their sides
    placed: Slots  # whose sides the host has set


class Awaited(Message, frozen=True):
    """Who is still loading the planet that was announced. The round begins when nobody is."""

    slots: Slots
    seconds: Count  # after which it begins without them


class Rule(msgspec.Struct, frozen=True, array_like=True):
    key: str  # in the config
    value: str  # as `set` takes it. A password's is only "true" or "false"
    due: str = ""  # when it takes effect, if it has not yet


class RuleList(Message, frozen=True):
    """What the host has chosen. It is sent to everyone whenever it changes."""

    rules: Annotated[list[Rule], msgspec.Meta(max_length=64)]


class Standing(msgspec.Struct, frozen=True, array_like=True):
    """A player's or a team's evening."""

    name: str
    bot: bool = False
    expeditions_won: Total = 0
    planets_won: Total = 0
    score: Total = 0
    kills: Total = 0
    deaths: Total = 0


def ranked(rows: list[Standing]) -> list[tuple[int, Standing]]:
    """Rows that are in order, each with its place. Equals share one."""
    places: dict[tuple[int, int], int] = {}
    return [(places.setdefault((row.expeditions_won, row.score), place), row) for place, row in enumerate(rows, 1)]


class Evening(Message, frozen=True):
    """The standings over all expeditions, the best first. It is sent whenever a round has been added."""

    expeditions: Count = 0  # that were played to their end
    planets: Count = 0
    players: Annotated[list[Standing], msgspec.Meta(max_length=MAX_STANDINGS)] = msgspec.field(default_factory=list)
    teams: Annotated[list[Standing], msgspec.Meta(max_length=MAX_SEATS)] = msgspec.field(default_factory=list)


Posting = Lobby | Awaited | RuleList | Evening
