"""The standings for the evening. They add up exactly the rounds that have a results file."""

from collections.abc import Iterable

from msgspec.structs import asdict

from game.core.columns import in_columns
from game.protocol.lobby import MAX_STANDINGS, Evening, Standing, ranked
from game.server.expedition.tally import Ranking, Tally
from game.server.players.seats import MAX_FORMER, Seat
from game.server.round import Round
from game.sim.rules.teams import Sides, suit_of


class EveningStandings:
    def __init__(self) -> None:
        self._players: dict[str, Standing] = {}  # by public id, the best first
        self._teams: dict[int, Standing] = {}
        self._expeditions = self._planets = 0

    @property
    def has_people(self) -> bool:
        return any(not row.bot for row in self._players.values())

    def add(self, round_: Round, tally: Tally) -> None:
        """A round that was cut short adds its points, and is won by nobody."""
        mode, is_over = round_.settings.mode, round_.world.is_over
        self._planets += 1
        self._expeditions += is_over and tally.last_planet
        if mode is Sides.CO_OPERATIVE:
            has_won = round_.fate is not None and not round_.fate.is_loss
            planet = set(tally.planet.players) if has_won else set()
            expedition = set(tally.expedition.players) if has_won and tally.last_planet else set()
        else:
            planet, expedition = _winners(tally.planet), _winners(tally.expedition)

        def added(row: Standing | None, name: str, bot: bool, members: list[Seat]) -> Standing:
            row = row or Standing(name)
            return Standing(
                name,
                bot,
                row.expeditions_won + (not expedition.isdisjoint(members)),
                row.planets_won + (not planet.isdisjoint(members)),
                row.score + sum(seat.tally.score for seat in members),
                row.kills + sum(seat.tally.kills for seat in members),
                row.deaths + sum(seat.tally.deaths for seat in members),
            )

        for seat in tally.expedition.players:
            self._players[seat.public_id] = added(self._players.get(seat.public_id), seat.name, seat.bot, [seat])
        for team in tally.expedition.teams if mode is Sides.TEAMS else ():
            members = [seat for seat in tally.expedition.players if seat.team == team]
            self._teams[team] = added(self._teams.get(team), suit_of(team), False, members)
        self._players = dict(sorted(self._players.items(), key=_rank)[:MAX_FORMER])
        self._teams = dict(sorted(self._teams.items(), key=_rank))

    def message(self, present: Iterable[Seat]) -> Evening:
        """If there is no room for everyone, those who are `present` come first."""
        here = {seat.public_id for seat in present}
        shown = set(sorted(self._players, key=lambda key: key not in here)[:MAX_STANDINGS])
        players = [row for key, row in self._players.items() if key in shown]
        return Evening(self._expeditions, self._planets, players, list(self._teams.values()))

    def stored(self) -> dict[str, object]:
        """For a results file."""
        teams = [{"team": team, **asdict(row)} for team, row in self._teams.items()]
        return {
            "expeditions": self._expeditions,
            "planets": self._planets,
            "teams": [{key: value for key, value in row.items() if key != "bot"} for row in teams],
            "players": [{"id": key, **asdict(row)} for key, row in self._players.items()],
        }

    def lines(self, present: Iterable[Seat]) -> list[str]:
        """For the console."""
        evening = self.message(present)
        if not evening.planets:
            return ["No round has ended yet, so there are no standings."]
        rows: list[tuple[str, ...]] = [("", "Name", "Expeditions won", "Planets won", "Score", "Kills", "Deaths")]
        for prefix, table in (("Team ", evening.teams), ("", evening.players)):
            for rank, row in ranked(table):
                counts = row.expeditions_won, row.planets_won, row.score, row.kills, row.deaths
                rows.append((f"{rank}.", f"{prefix}{row.name}{' (bot)' * row.bot}", *map(str, counts)))
        return [
            f"The evening so far. Expeditions: {evening.expeditions}. Planets: {evening.planets}.",
            *in_columns(rows),
        ]


def _winners(ranking: Ranking) -> set[Seat]:
    """A lone winner is found by rank, since a player who left with no score may have had the same name."""
    if ranking.teams:
        return {seat for seat in ranking.players if suit_of(seat.team) == ranking.winner}
    return set() if ranking.winner is None else {next(iter(ranking.players))}


def _rank(item: tuple[object, Standing]) -> tuple[int, int]:
    return -item[1].expeditions_won, -item[1].score
