"""Who has won. The results screen, the results file and the log all read this one tally, which includes leavers."""

from collections.abc import Container

from game.protocol.expedition import MAX_LEAVERS, Result, Results
from game.server.expedition.awards import awards_for
from game.server.players.seats import PlayerRoundState, Seat, Seats, team_points
from game.sim.rules.teams import Sides, suit_of


class Ranking:
    """Players and teams by their points, the best first."""

    def __init__(self, points: dict[Seat, int], sides: Sides, finished: bool) -> None:
        self.players = dict(sorted(points.items(), key=lambda item: -item[1]))
        self.teams = {} if sides is Sides.FREE_FOR_ALL else team_points(points)
        self.winner: str | None = None  # a player's or a team's name
        self._sides = sides
        rivals = [(suit_of(team), score) for team, score in self.teams.items()]
        rivals = rivals or [(seat.name, score) for seat, score in self.players.items()]
        leaders = [name for name, score in rivals if score == rivals[0][1]]
        if finished and len(leaders) == 1 and sides is not Sides.CO_OPERATIVE:
            self.winner = leaders[0]

    def verdict(self, prize: str) -> str:
        """A line for the log."""
        best = next(iter((self.teams or self.players).values()), 0)
        if self._sides is Sides.CO_OPERATIVE:
            return f"Together they scored {best} for {prize}"
        if self.winner is None:
            return f"A draw at {best} for {prize}"
        return f"{'Team ' if self.teams else ''}{self.winner} wins {prize} with {best}"


class Tally:
    def __init__(self, seats: Seats, sides: Sides, finished: bool, last_planet: bool) -> None:
        """`finished` is false if the round is cut short, and then nobody has won."""
        everyone = [seat for seat in seats.ever() if seat.round_state or seat.total]
        self.last_planet = last_planet
        self.planet = Ranking({seat: seat.tally.score for seat in everyone if seat.round_state}, sides, finished)
        self.expedition = Ranking({seat: seat.total for seat in everyone}, sides, finished and last_planet)
        self.awards = awards_for(self.planet.players) if finished else []

    def message(self, present: Container[Seat]) -> Results:
        """It lists those who are `present`, and the best of the rest who have scored or won."""
        ranking = self.expedition if self.last_planet else self.planet
        scorers = [seat for seat, points in ranking.players.items() if points or seat.name == ranking.winner]
        leavers = [seat for seat in scorers if seat not in present][:MAX_LEAVERS]
        rows = [_result(seat, seat in present) for seat in ranking.players if seat in present or seat in leavers]
        awards = [award.message() for award in self.awards]
        return Results(rows, list(ranking.teams.items()), ranking.winner is not None, self.last_planet, awards)


def _result(seat: Seat, present: bool) -> Result:
    tally, stats = seat.tally, (seat.round_state or PlayerRoundState()).stats
    counts = tally.score, seat.total, tally.banked, stats.lost, stats.upgrades_lost
    sources = tally.zone_points, tally.bounty_points, tally.crown_points
    return Result(seat.name, seat.team, seat.slot if present else None, stats.boarded, *counts, *sources)
