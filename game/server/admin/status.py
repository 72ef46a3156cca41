"""The server's status as text: a copy that another thread may draw."""

from dataclasses import dataclass
from typing import NamedTuple

from game.core.columns import in_columns
from game.protocol.advert import Advert
from game.server.players.bans import plain_address
from game.server.players.clients import RemoteClient
from game.server.players.roster import Roster
from game.server.players.seats import Seat
from game.server.round import Round
from game.server.settings import ServerSettings
from game.sim.limits import TICK_RATE


class StatusRow(NamedTuple):
    number: str
    name: str
    role: str
    team: str = ""
    score: str = ""
    kills: str = ""
    deaths: str = ""
    ping: str = ""
    address: str = ""


@dataclass(frozen=True)
class ServerStatus:
    heading: str
    rows: list[StatusRow]  # clients first, then bots

    def lines(self) -> list[str]:
        table = [StatusRow(*(name.capitalize() for name in StatusRow._fields)), *self.rows] if self.rows else []
        return [self.heading, *in_columns(table)]


def planet_title(round_: Round) -> str:
    spec = round_.world.planet.spec
    return "Practice range" if spec.practice else f"{spec.biome.capitalize()} {round_.planet_number}/{round_.planets}"


def advert_of(roster: Roster, settings: ServerSettings) -> Advert:
    seats, mode = roster.seats, "range" if settings.practice else settings.mode.value
    counts = len(seats.humans), len(seats.bots), seats.capacity
    return Advert(settings.name, *counts, planet_title(roster.round), mode, bool(settings.password))


def status_of(roster: Roster, paused: bool) -> ServerStatus:
    seats, world = roster.seats, roster.round.world
    facts = [planet_title(roster.round)]
    if world.is_over:
        facts.append("between planets")
    elif world.end_tick is not None:
        minutes, seconds = divmod((world.end_tick - world.tick) // TICK_RATE, 60)
        facts.append(f"{minutes}:{seconds:02} left")
    if paused:
        facts.append("paused")
    humans, spectators = len(seats.humans), len(roster.clients) - len(seats.humans)
    counts = f"People: {humans} of {seats.capacity}. Bots: {len(seats.bots)}. Spectators: {spectators}."
    clients = sorted(roster.clients, key=lambda client: -client.seat.tally.score if client.seat else 1)
    bots = sorted(seats.bots, key=lambda seat: -seat.tally.score)
    return ServerStatus(f"{', '.join(facts)}. {counts}", [*map(_row_of_client, clients), *map(_row_of_seat, bots)])


def _row_of_seat(seat: Seat) -> StatusRow:
    tally = seat.tally
    return StatusRow("", seat.name, "bot", *map(str, (seat.team, tally.score, tally.kills, tally.deaths)))


def _row_of_client(client: RemoteClient) -> StatusRow:
    return (_row_of_seat(client.seat) if client.seat else StatusRow("", client.name, ""))._replace(
        number=f"#{client.number}",
        role="host" if client.host else "player" if client.seat else "spectator",
        ping=f"{client.connection.stats.rtt * 1000:.0f} ms",
        address=plain_address(client.connection.address[0]),
    )
