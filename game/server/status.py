"""How things stand, in words: a copy that another thread may draw."""

from dataclasses import dataclass
from typing import NamedTuple

from game.core.columns import in_columns
from game.protocol.advert import Advert
from game.server.bans import plain_address
from game.server.guests import Guest
from game.server.lobby import Lobby
from game.server.round import Round
from game.server.seats import Seat
from game.server.settings import Settings
from game.sim.limits import TICK_RATE


class Row(NamedTuple):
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
class Status:
    heading: str
    rows: list[Row]  # people first

    def lines(self) -> list[str]:
        table = [Row(*(name.capitalize() for name in Row._fields)), *self.rows] if self.rows else []
        return [self.heading, *in_columns(table)]


def planet_title(round_: Round) -> str:
    recipe = round_.world.planet.recipe
    return (
        "Practice range" if recipe.practice else f"{recipe.biome.capitalize()} {round_.planet_number}/{round_.planets}"
    )


def advert_of(lobby: Lobby, settings: Settings) -> Advert:
    seats, mode = lobby.seats, "range" if settings.practice else settings.mode.value
    counts = len(seats.people), len(seats.bots), seats.capacity
    return Advert(settings.name, *counts, planet_title(lobby.round), mode, bool(settings.password))


def status_of(lobby: Lobby, paused: bool) -> Status:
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
    return Status(f"{', '.join(facts)}. {counts}", [*map(_row_of_guest, guests), *map(_row_of_seat, bots)])


def _row_of_seat(seat: Seat) -> Row:
    tally = seat.tally
    return Row("", seat.name, "bot", *map(str, (seat.team, tally.score, tally.kills, tally.deaths)))


def _row_of_guest(guest: Guest) -> Row:
    return (_row_of_seat(guest.seat) if guest.seat else Row("", guest.name, ""))._replace(
        number=f"#{guest.number}",
        role="host" if guest.host else "player" if guest.seat else "spectator",
        ping=f"{guest.connection.stats.rtt * 1000:.0f} ms",
        address=plain_address(guest.connection.address[0]),
    )
