"""A server with a lobby, whose waits are short."""

from game.server.lobby.times import LobbyTimes
from game.server.server import ServerServices
from game.server.session import ServerState
from tests.support.callers import QUICK, Party

TIMES = LobbyTimes(
    countdown_seconds=0.5,
    patience_seconds=3.0,
    longest_seconds=6.0,
    loading_seconds=30.0,
    return_seconds=2.0,
    solo_seconds=300.0,
)


class Gathering(Party):
    def __init__(self, services=None, **options):
        self.stored = []
        services = ServerServices(store_results=self.stored.append, **services or {})
        super().__init__(**{"has_lobby": True, "lobby_times": TIMES, "rules": QUICK, "services": services} | options)

    @property
    def state(self):
        return self.server.session.state

    @property
    def sides(self):
        """For each team, its people's names and then how many bots it has."""
        teams = sorted({seat.team for seat in self.server.seats})
        people = [sorted(seat.name for seat in self.server.seats.humans.values() if seat.team == t) for t in teams]
        bots = [sum(bot.team == team for bot in self.server.seats.bots) for team in teams]
        return [("".join(names), count) for names, count in zip(people, bots, strict=True)]

    def start(self):
        assert self.command("start") == []
        self.run_until(lambda: self.state is ServerState.PLAYING and not self.server.roster.waiting, 2.0)

    def finish_round(self, **scores):
        for seat in self.server.seats:
            seat.tally.score = scores.get(seat.name, 0)
        self.world.end_tick = self.world.tick + 2
        self.run_until(lambda: self.world.is_over, 1.0)
        self.run(0.1)
