"""A round's results, as they are stored."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from game.server.app.async_writer import AsyncWriter
from game.server.expedition.tally import Ranking, Tally
from game.server.players.seats import Seat
from game.server.round import Round
from game.sim.limits import TICK
from game.sim.rules.teams import suit_of
from game.tuning.modifiers import pay_factor

FILE_VERSION = 1

StoredResults = dict[str, object]


def results_of(round_: Round, tally: Tally, number: int, expedition_number: int) -> StoredResults:
    """The results of everyone who was on the planet, the best first."""
    world, fate, settings = round_.world, round_.fate, round_.settings
    quota = world.expedition.quota if world.expedition else None
    players = [
        {
            **_player(seat),
            "left": not round_.has(seat),
            **asdict(seat.round_state.tally),
            "boarded": seat.round_state.stats.boarded,
            "lost": seat.round_state.stats.lost,
            "expedition_score": seat.total,
        }
        for seat in tally.planet.players
        if seat.round_state
    ]
    return {
        "version": FILE_VERSION,
        "server": settings.name,
        "mode": settings.mode.value,
        "difficulty": settings.difficulty.value,
        "danger": round(world.expedition.rules.planet_danger, 4) if world.expedition else None,
        "round": number,
        "planet": round_.planet_number,
        "planets": round_.planets,
        "biome": world.planet.spec.biome,
        "seed": world.planet.spec.seed,
        "omens": [omen.name for omen in world.planet.spec.omens],
        "pay_factor": round(pay_factor(world.planet.spec.omens), 4),
        "seconds": round((world.tick - round_.start_tick) * TICK, 2),
        "finished": world.is_over,
        "fate": None if fate is None else fate.name.lower(),
        "fuel": world.expedition.ledger.banked if world.expedition and quota else None,
        "quota": quota.needed if quota else None,
        "winner": tally.planet.winner,
        "teams": _teams(tally.planet),
        "players": players,
        "awards": [
            {"award": award.message().title, "deed": award.deed, "amount": award.amount, **_player(award.seat)}
            for award in tally.awards
        ],
        "expedition": {
            "number": expedition_number,
            "finished": world.is_over and tally.last_planet,
            "won": not round_.ending.fate.is_loss if quota and round_.ending else None,
            "story": round_.ending.story if round_.ending else [],
            "winner": tally.expedition.winner,
            "teams": _teams(tally.expedition),
            "players": [_player(seat) | {"score": score} for seat, score in tally.expedition.players.items()],
        },
    }


def _player(seat: Seat) -> StoredResults:
    return {"id": seat.public_id, "name": seat.name, "bot": seat.bot, "team": seat.team}


def _teams(ranking: Ranking) -> list[StoredResults]:
    return [{"team": team, "name": suit_of(team), "score": score} for team, score in ranking.teams.items()]


def store_results(folder: Path, async_writer: AsyncWriter, results: StoredResults) -> None:
    now = datetime.now().astimezone()
    path = folder / f"{now:%Y-%m-%d-%H%M%S}-round-{results['round']}.json"
    async_writer.write(path, results | {"ended": now.isoformat(timespec="seconds")})
