"""What outlasts a round: who is here, and the state machine that leads from one round to the next."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec.structs import replace

from game.core.state_machine import StateMachine
from game.planet.planet import PlanetSpec
from game.protocol.travel import Course
from game.server.admin.status import planet_title
from game.server.departure import hasten_departure
from game.server.expedition.results import StoredResults, results_of
from game.server.expedition.story import Chapter, chapter_of, ending_of
from game.server.level_loader import LevelLoader, NextRound
from game.server.log import log
from game.server.players.bans import Bans
from game.server.players.chat import ChatRelay
from game.server.players.pause import PauseState
from game.server.players.roster import Roster
from game.server.players.scoreboard import Scoreboard
from game.server.round import Round
from game.server.settings import ServerSettings
from game.sim.expedition.fate import Fate, fate_of
from game.sim.expedition.planet_names import planet_name
from game.sim.limits import ticks


class ServerState(Enum):
    """A pause is apart from these, and can hold the world still in any of them."""

    PLAYING = auto()
    ROUND_OVER = auto()  # the burst, and then the intermission
    PREPARING = auto()  # the ship flies and the worker makes the next planet, while the old world runs on
    ACTIVATING = auto()  # the worker has the AI, so the old world stands still


_TRANSITIONS = {
    ServerState.PLAYING: {ServerState.ROUND_OVER, ServerState.PREPARING},
    ServerState.ROUND_OVER: {ServerState.PREPARING},
    ServerState.PREPARING: {ServerState.ACTIVATING},
    ServerState.ACTIVATING: {ServerState.PLAYING},
}


class Session(StateMachine[ServerState]):
    def __init__(
        self,
        settings: ServerSettings,
        roster: Roster,
        loader: LevelLoader,
        bans: Bans,
        store_results: Callable[[StoredResults], None],
    ) -> None:
        super().__init__(ServerState.PLAYING, _TRANSITIONS)
        self.settings, self.roster, self.seats, self.bans = settings, roster, roster.seats, bans
        self.chat, self.pause_state = ChatRelay(roster.clients), PauseState(roster.clients)
        self.scoreboard = Scoreboard(roster.seats, roster.clients)
        self.rounds_finished = 0
        self.quitting = False
        self._loader, self._store_results = loader, store_results
        self._next = NextRound(0, roster.round.world.planet.spec)
        self._chapters: list[Chapter] = []  # of this expedition
        self._flight_ticks = 0  # that are left. They run down in a pause too, since the clients' flight does

    @property
    def loading(self) -> bool:
        return self.state in (ServerState.PREPARING, ServerState.ACTIVATING)

    def advance(self) -> None:
        """Call it before each tick. Without a worker or a flight, it goes through all the states of loading at once."""
        if self.state is ServerState.ROUND_OVER and not self.pause_state.on:
            self._follow_the_vote()
        if self._flight_ticks:
            self._flight_ticks -= 1
            self._loader.prepare(self._next.spec)
        elif self.state is ServerState.PREPARING and self._loader.try_to_activate(
            self._next, self.roster.round.world.tick
        ):
            self.enter(ServerState.ACTIVATING)
        if self.state is ServerState.ACTIVATING and (round_ := self._loader.take_round()):
            self._begin_round(round_, self._next.shuffle)

    def after_step(self) -> None:
        round_ = self.roster.round
        if round_.world.tick == round_.world.end_tick:
            self.end_round()
        elif self.seats.humans and (last_call := hasten_departure(round_, self.seats)):
            self.chat.announce(last_call)

    def end_round(self) -> None:
        self.rounds_finished += 1
        round_ = self.roster.round
        self._decide_fate(round_)
        tally = round_.tally(self.seats)
        self._store_results(results_of(round_, tally, self.settings))
        log.info("%s", tally.planet.verdict("the planet"))
        if round_.fate and round_.fate.is_loss:
            log.info("The expedition is lost: %s", round_.fate.name.lower().replace("_", " "))
        elif tally.last_planet:
            log.info("%s", tally.expedition.verdict("the expedition"))
        if self.state is ServerState.PLAYING:
            self.enter(ServerState.ROUND_OVER)

    def travel_on(self) -> None:
        round_ = self.roster.round
        spec = self._sized(round_.rotation.destination())
        number = round_.next_expedition if round_.is_last else round_.number + 1
        self.load(NextRound(number, spec, round_.rotation.route.to(spec).visited[:-1]))

    def restart(self, shuffle: bool = False) -> None:
        """A new expedition, whose first planet is this one."""
        round_ = self.roster.round
        spec = self.settings.omens.dealt(self._sized(round_.world.planet.spec), 1)
        self.load(NextRound(round_.next_expedition, spec, shuffle=shuffle))

    def load(self, next_round: NextRound) -> None:
        self.enter(ServerState.PREPARING)
        self._next = next_round

    def _decide_fate(self, round_: Round) -> None:
        world, expedition = round_.world, round_.world.expedition
        if expedition is None:
            return
        fate = round_.fate = fate_of(expedition)
        if fate.is_loss:
            round_.rotation.abandon()
        tally = round_.tally(self.seats)
        self._chapters.append(chapter_of(world, expedition, tally))
        if fate is not Fate.ONWARD:
            round_.ending = ending_of(fate, self._chapters, tally, self.seats, self.settings.mode)

    def _sized(self, spec: PlanetSpec) -> PlanetSpec:
        return replace(spec, seats=max(len(self.seats), self.roster.bots))

    def _follow_the_vote(self) -> None:
        round_ = self.roster.round
        rotation, expedition = round_.rotation, round_.world.expedition
        watched = bool(self.roster.clients and expedition)
        if not rotation.is_due(self.seats.human_slots() if expedition else set(), watched):
            self._loader.prefetch(self._sized(rotation.destination()))
            return
        self.travel_on()
        if watched and expedition:  # nobody would see an unattended server's flight
            rotation.course = Course(self._next.spec, rotation.is_tied, round_.world.tick)
            self._flight_ticks = ticks(expedition.rules.expedition.flight_seconds)
            if rotation.is_tied:
                log.info("The vote is tied, and %s is drawn", planet_name(self._next.spec))

    def _begin_round(self, round_: Round, shuffle: bool) -> None:
        old = self.roster.round
        if old.world.mode.timed and not old.world.is_over:  # the host has cut it short
            self._store_results(results_of(old, old.tally(self.seats), self.settings))
        self.enter(ServerState.PLAYING)
        if round_.planet_number == 1:
            self._chapters = []
        self.roster.travel(round_, shuffle)
        self.pause_state.set_by_host(False)  # a round that never stepped would have nothing to show
        self.pause_state.set_by_menu(False)  # and a client whose menu is still open asks again
        log.info("A new round begins: %s", planet_title(round_))
