"""The seats of human players and rival bots, and the state that is kept for those who have left."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.protocol.cast import DEFAULT_OUTFIT, Outfit
from game.protocol.expedition import MAX_LEAVERS
from game.protocol.messages import Leaver, Leavers, Player
from game.sim.expedition.inventory import Savings
from game.sim.expedition.state import RoundStats
from game.sim.rules.spawning import Suspended
from game.sim.rules.zone_state import NO_TEAM
from game.sim.world import Score
from netcode.transport.connection import Connection

MAX_FORMER = 1000


@dataclass(slots=True)
class PlayerRoundState:
    """A player's state in the current round. It survives leaving, so that coming back is never better than staying."""

    tally: Score = field(default_factory=Score)
    stats: RoundStats = field(default_factory=RoundStats)
    deeds: Counter[str] = field(default_factory=Counter)  # those that neither of the above counts
    deeds_sent: Counter[str] = field(default_factory=Counter)
    back_at: int = 0  # the first tick at which they may spawn again
    has_watched: bool = False  # has spectated since leaving, and so seen more than players may
    suspended: Suspended | None = None  # their character, while they are away


@dataclass(slots=True, eq=False)
class Seat:
    slot: int
    name: str
    team: int  # NO_TEAM once the expedition that they left has ended
    connection: Connection | None = None  # None for a bot, and once the seat is given up
    identity: bytes | None = None  # None for a bot
    address: str = ""
    outfit: Outfit = DEFAULT_OUTFIT
    unattended: bool = False  # a script has it, which is always ready
    chosen_team: int = NO_TEAM  # it lasts from one expedition to the next
    is_placed: bool = False  # the host has chosen it, so the player cannot
    ping_ms: int = 0
    inspected: int | None = None  # the bot whose debug state this player is sent
    savings: Savings = field(default_factory=Savings)  # as last handed to the saves; a bot's are only here
    round_state: PlayerRoundState | None = None  # None until they have been on this planet
    expedition_score: int = 0  # from the planets that are gone
    earlier: Score = field(default_factory=Score)  # the sum of the rounds that are over, for the report

    @property
    def bot(self) -> bool:
        return self.identity is None

    @property
    def public_id(self) -> str:
        """The same on every server and under every name. It is a hash, so a published result gives no key away."""
        if self.identity is None:
            return f"bot:{self.name}"
        return hashlib.blake2b(self.identity, digest_size=8, person=b"wonderfall id").hexdigest()

    @property
    def tally(self) -> Score:
        return self.round_state.tally if self.round_state else Score()

    @property
    def total(self) -> int:
        """The score over the expedition so far."""
        return self.expedition_score + (self.round_state.tally.score if self.round_state else 0)

    def standing(self, upgrades: dict[str, int]) -> Player:
        tally = self.tally
        counts = tally.score, tally.kills, tally.deaths, tally.captures
        return Player(self.slot, self.name, self.team, self.bot, *counts, self.ping_ms, upgrades, self.outfit)

    def leaver(self) -> Leaver:
        tally = self.tally
        return Leaver(self.name, self.team, tally.score, tally.kills, tally.deaths, tally.captures)

    def travel(self, new_expedition: bool) -> None:
        if self.round_state:
            self.earlier.add(self.round_state.tally)
            self.expedition_score += self.round_state.tally.score
            self.round_state = None
        if new_expedition:
            # Bots start each expedition fresh, or on an old server they would outclass every newcomer.
            self.expedition_score, self.savings = 0, Savings()


def team_points(points: dict[Seat, int]) -> dict[int, int]:
    """The sum for each team, the best first."""
    teams = Counter[int]()
    for seat, score in points.items():
        teams[seat.team] += score
    return dict(teams.most_common())


class Seats:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.humans: dict[Connection, Seat] = {}
        self.bots: list[Seat] = []
        self.former: dict[bytes | str, Seat] = {}  # by a player's identity or a bot's name; the longest gone first
        self._leavers: Leavers | None = None  # until `former` changes

    def __iter__(self) -> Iterator[Seat]:
        return iter([*self.humans.values(), *self.bots])

    def __len__(self) -> int:
        return len(self.humans) + len(self.bots)

    def ever(self) -> list[Seat]:
        return [*self.former.values(), *self]

    def leavers(self) -> Leavers:
        if self._leavers is None:
            scorers = [seat for seat in self.former.values() if seat.round_state and seat.tally.score]
            scorers.sort(key=lambda seat: -seat.tally.score)
            teams = team_points({seat: seat.tally.score for seat in scorers})
            self._leavers = Leavers([seat.leaver() for seat in scorers[:MAX_LEAVERS]], list(teams.items()))
        return self._leavers

    def travel(self, new_expedition: bool) -> None:
        self._leavers = None
        for seat in self.ever():
            seat.travel(new_expedition)
        if new_expedition:  # or staying away would be a way to keep a team through a shuffle
            for seat in self.former.values():
                seat.team = NO_TEAM

    def human_slots(self) -> set[int]:
        return {seat.slot for seat in self.humans.values()}

    def attended_slots(self) -> set[int]:
        """Of those who are waited for."""
        return {seat.slot for seat in self.humans.values() if not seat.unattended}

    def free_slot(self, wanted: int | None = None) -> int:
        free = set(range(self.capacity)) - {seat.slot for seat in self}
        return wanted if wanted is not None and wanted in free else min(free)

    def add(self, slot: int, name: str, team: int, connection: Connection | None) -> Seat:
        """A returning player or bot gets their former `Seat` back, with its score. No seat has that `name`."""
        identity = connection.peer_key if connection else None
        seat = self.former.pop(identity or name, None) or Seat(slot, name, team, identity=identity)
        seat.slot, seat.name, seat.team, seat.connection = slot, name, team, connection
        self._leavers = None
        if connection:
            self.humans[connection], seat.address = seat, connection.address[0]
        else:
            self.bots.append(seat)
            seat.outfit = Outfit.of_rival(name)
        return seat

    def remove(self, seat: Seat) -> None:
        if seat.connection:
            del self.humans[seat.connection]
        else:
            self.bots.remove(seat)
        seat.connection, seat.ping_ms, seat.inspected = None, 0, None
        self.former[seat.identity or seat.name] = seat
        self._leavers = None
        if len(self.former) > MAX_FORMER:
            # Identities cost nothing, so a stream of new ones must not push out a score that is being held.
            scoreless = (key for key, old in self.former.items() if not old.total)
            del self.former[next(scoreless, next(iter(self.former)))]
