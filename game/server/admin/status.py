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
from game.sim.rules.teams import Sides, suit_of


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


def _whereabouts(roster: Roster) -> str:
    return "Lobby" if roster.in_lobby else planet_title(roster.round)


def advert_of(roster: Roster, settings: ServerSettings) -> Advert:
    seats, mode = roster.seats, "range" if settings.practice else roster.settings.mode.value
    counts = len(seats.humans), len(seats.bots), seats.capacity
    return Advert(settings.name, *counts, _whereabouts(roster), mode, bool(settings.password))


def status_of(roster: Roster, activity: str) -> ServerStatus:
    """`activity` tells of a pause or a wait, if there is one."""
    seats, world = roster.seats, roster.round.world
    facts = [_whereabouts(roster)]
    if world.is_over and not roster.in_lobby:
        facts.append("between planets")
    elif world.end_tick is not None and not roster.in_lobby:
        minutes, seconds = divmod((world.end_tick - world.tick) // TICK_RATE, 60)
        facts.append(f"{minutes}:{seconds:02} left")
    if activity:
        facts.append(activity)
    humans, spectators = len(seats.humans), len(roster.clients) - len(seats.humans)
    counts = f"People: {humans} of {seats.capacity}. Bots: {len(seats.bots)}. Spectators: {spectators}."
    clients = sorted(roster.clients, key=lambda client: -client.seat.tally.score if client.seat else 1)
    bots = sorted(seats.bots, key=lambda seat: -seat.tally.score)
    mode = roster.settings.mode
    rows = [_row_of_client(client, mode) for client in clients] + [_row_of_seat(seat, mode) for seat in bots]
    return ServerStatus(f"{', '.join(facts)}. {counts}", rows)


def _row_of_seat(seat: Seat, mode: Sides) -> StatusRow:
    tally, team = seat.tally, suit_of(seat.team) if mode is Sides.TEAMS else ""
    return StatusRow("", seat.name, "bot", team, *map(str, (tally.score, tally.kills, tally.deaths)))


def _row_of_client(client: RemoteClient, mode: Sides) -> StatusRow:
    return (_row_of_seat(client.seat, mode) if client.seat else StatusRow("", client.name, ""))._replace(
        number=f"#{client.number}",
        role="host" if client.host else "player" if client.seat else "spectator",
        ping=f"{client.connection.stats.rtt * 1000:.0f} ms",
        address=plain_address(client.connection.address[0]),
    )
