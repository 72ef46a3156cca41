"""How things stand, in words: a copy that another thread may draw."""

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
    rows: list[StatusRow]  # people first

    def lines(self) -> list[str]:
        table = [StatusRow(*(name.capitalize() for name in StatusRow._fields)), *self.rows] if self.rows else []
        return [self.heading, *in_columns(table)]


def planet_title(round_: Round) -> str:
    recipe = round_.world.planet.recipe
    return (
        "Practice range" if recipe.practice else f"{recipe.biome.capitalize()} {round_.planet_number}/{round_.planets}"
    )


def advert_of(lobby: Roster, settings: ServerSettings) -> Advert:
    seats, mode = lobby.seats, "range" if settings.practice else settings.mode.value
    counts = len(seats.people), len(seats.bots), seats.capacity
    return Advert(settings.name, *counts, planet_title(lobby.round), mode, bool(settings.password))


def status_of(lobby: Roster, paused: bool) -> ServerStatus:
    seats, world = lobby.seats, lobby.round.world
    facts = [planet_title(lobby.round)]
    if world.is_over:
        facts.append("between planets")
    elif world.end_tick is not None:
        minutes, seconds = divmod((world.end_tick - world.tick) // TICK_RATE, 60)
        facts.append(f"{minutes}:{seconds:02} left")
    if paused:
        facts.append("paused")
    people, spectators = len(seats.people), len(lobby.guests) - len(seats.people)
    counts = f"People: {people} of {seats.capacity}. Bots: {len(seats.bots)}. Spectators: {spectators}."
    guests = sorted(lobby.guests, key=lambda guest: -guest.seat.tally.score if guest.seat else 1)
    bots = sorted(seats.bots, key=lambda seat: -seat.tally.score)
    return ServerStatus(f"{', '.join(facts)}. {counts}", [*map(_row_of_guest, guests), *map(_row_of_seat, bots)])


def _row_of_seat(seat: Seat) -> StatusRow:
    tally = seat.tally
    return StatusRow("", seat.name, "bot", *map(str, (seat.team, tally.score, tally.kills, tally.deaths)))


def _row_of_guest(guest: RemoteClient) -> StatusRow:
    return (_row_of_seat(guest.seat) if guest.seat else StatusRow("", guest.name, ""))._replace(
        number=f"#{guest.number}",
        role="host" if guest.host else "player" if guest.seat else "spectator",
        ping=f"{guest.connection.stats.rtt * 1000:.0f} ms",
        address=plain_address(guest.connection.address[0]),
    )
