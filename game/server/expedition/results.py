"""A round's results, as they are stored."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from game.server.app.async_writer import AsyncWriter
from game.server.players.seats import Seats
from game.server.round import Round
from game.server.settings import ServerSettings
from game.sim.limits import TICK

FILE_VERSION = 1

Results = dict[str, object]


def results_of(round_: Round, seats: Seats, settings: ServerSettings) -> Results:
    """The results of everyone who was on the planet, the best first."""
    world = round_.world
    players = [
        {
            "name": seat.name,
            "bot": seat.bot,
            "team": seat.team,
            "left": not round_.has(seat),
            **asdict(seat.round_state.tally),
            "boarded": seat.round_state.stats.boarded,
            "lost": seat.round_state.stats.lost,
            "expedition_score": seat.expedition_score + seat.round_state.tally.score,
        }
        for seat in sorted(seats.ever(), key=lambda seat: -seat.tally.score)
        if seat.round_state
    ]
    return {
        "version": FILE_VERSION,
        "server": settings.name,
        "mode": settings.mode.value,
        "round": round_.number + 1,
        "planet": round_.planet_number,
        "planets": round_.planets,
        "biome": world.planet.spec.biome,
        "seed": world.planet.spec.seed,
        "seconds": round((world.tick - round_.start_tick) * TICK, 2),
        "finished": world.is_over,
        "players": players,
    }


def store_results(folder: Path, async_writer: AsyncWriter, results: Results) -> None:
    now = datetime.now().astimezone()
    path = folder / f"{now:%Y-%m-%d-%H%M%S}-round-{results['round']}.json"
    async_writer.write(path, results | {"ended": now.isoformat(timespec="seconds")})
