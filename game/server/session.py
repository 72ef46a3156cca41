"""What outlasts a round: who is here, and the state machine that leads from one round to the next."""

import math
from collections.abc import Callable
from enum import Enum, auto

from msgspec.structs import replace

from game.core.state_machine import StateMachine
from game.planet.planet import PlanetSpec
from game.protocol.lobby import Awaited, Lobby
from game.protocol.travel import Course
from game.server.admin.status import planet_title
from game.server.app.cli import PASSWORDS
from game.server.departure import hasten_departure
from game.server.expedition.results import StoredResults
from game.server.expedition.story import Chapter, chapter_of, ending_of
from game.server.level_loader import LevelLoader, NextRound
from game.server.lobby.ledger import Ledger
from game.server.lobby.loading import LoadingWait
from game.server.lobby.lobby import LobbyRoom
from game.server.lobby.noticeboard import Noticeboard
from game.server.lobby.rulebook import Rulebook
from game.server.lobby.standings import EveningStandings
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

_FLIGHT_FROM_THE_LOBBY = 0.75  # of a whole one, which begins with a dive into the wreck


class ServerState(Enum):
    """A pause is apart from these, and can hold the world still in any of them."""

    PLAYING = auto()
    ROUND_OVER = auto()  # the burst, and then the intermission
    PREPARING = auto()  # the ship flies and the worker makes the next planet, while the old world runs on
    LOBBY = auto()  # from here on, the world stands still
    LAUNCHING = auto()  # as PREPARING, from the lobby
    ACTIVATING = auto()  # the worker has the AI
    WAITING = auto()  # the new round is announced, and players are still loading its planet


_TRANSITIONS = {
    ServerState.PLAYING: {ServerState.ROUND_OVER, ServerState.PREPARING, ServerState.LOBBY},
    ServerState.ROUND_OVER: {ServerState.PREPARING, ServerState.LOBBY},
    ServerState.PREPARING: {ServerState.ACTIVATING},
    ServerState.LOBBY: {ServerState.LAUNCHING},
    ServerState.LAUNCHING: {ServerState.ACTIVATING},
    ServerState.ACTIVATING: {ServerState.WAITING},
    ServerState.WAITING: {ServerState.PLAYING, ServerState.PREPARING, ServerState.LOBBY},
}
_RUNNING = ServerState.PLAYING, ServerState.ROUND_OVER, ServerState.PREPARING
_LOADING = ServerState.PREPARING, ServerState.LAUNCHING, ServerState.ACTIVATING


class Session(StateMachine[ServerState]):
    def __init__(
        self,
        rulebook: Rulebook,
        roster: Roster,
        loader: LevelLoader,
        bans: Bans,
        store_results: Callable[[StoredResults], None],
    ) -> None:
        super().__init__(ServerState.PLAYING, _TRANSITIONS)
        self.rulebook, self.roster, self.seats, self.bans = rulebook, roster, roster.seats, bans
        self.chat, self.pause_state = ChatRelay(roster.clients), PauseState(roster.clients)
        self.scoreboard, self.noticeboard = Scoreboard(roster.seats, roster.clients), Noticeboard(roster.clients)
        self.lobby: LobbyRoom | None = None  # in LOBBY
        self.loading_wait = LoadingWait(roster.clients, self.settings.lobby_times.loading_seconds)
        self.ledger = Ledger(store_results)
        self.rounds_finished = 0
        self.quitting = False
        self._loader = loader
        self._next, self._next_terms = NextRound(0, roster.round.world.planet.spec), roster.round.terms
        self._chapters: list[Chapter] = []  # of this expedition
        self._flight_ticks = 0  # that are left. They run down in a pause too, since the clients' flight does
        self._now = 0.0
        self._occupied_at = -math.inf  # when this expedition last had a player
        self._was_started = False  # this expedition, by the host
        self._lobby_is_due = False  # as soon as the loading is over
        self._post_rules()
        if self.settings.has_lobby and self.settings.waits_for_host:
            self.open_lobby(self._next.spec)

    @property
    def settings(self) -> ServerSettings:
        """As the host chose them last. Those that a round is played by are its own."""
        return self.rulebook.settings

    @property
    def settings_in_force(self) -> ServerSettings | None:
        """None in the lobby, where every change counts for the expedition to come."""
        return None if self.lobby else self._next_terms.settings

    @property
    def loading(self) -> bool:
        return self.state in _LOADING

    @property
    def is_loading_expedition(self) -> bool:
        return self.loading and self._next.behind == 0

    @property
    def is_running(self) -> bool:
        """Whether the world is stepped."""
        return self.state in _RUNNING and not self.pause_state.on

    @property
    def is_round_paused(self) -> bool:
        """A pause in the lobby or while loading holds up no round."""
        return self.state in _RUNNING and self.pause_state.on

    @property
    def is_departing(self) -> bool:
        """The lobby's countdown has begun, and the first planet's play has not."""
        if self.lobby:
            return self.lobby.is_counting_down and not self.pause_state.on
        return self.roster.in_lobby or self.state is ServerState.WAITING

    @property
    def activity(self) -> str:
        """What holds the world still, for the console."""
        facts = ["paused"] * self.pause_state.on
        if self.lobby:
            facts.insert(0, f"{len(self.lobby.message().ready)} ready")
        elif self.state is ServerState.WAITING:
            facts.insert(0, f"waiting for {', '.join(client.name for client in self.loading_wait.awaited())}")
        return ", ".join(facts)

    def advance(self, now: float) -> None:
        """Call it before each tick. Without a worker or a flight, it goes through all the states of loading at once."""
        self._now = now
        if self.seats.humans and not self.roster.in_lobby:
            self._occupied_at = now
        if self.state is ServerState.PLAYING:
            return
        if self.state is ServerState.ROUND_OVER and not self.pause_state.on:
            self._follow_the_vote()
        elif self.lobby and not self.pause_state.on:
            self._follow_the_lobby(self.lobby)
        if self._flight_ticks:
            self._flight_ticks -= 1
            self._loader.prepare(self._next.spec, self._next_terms.tuning)
        elif self.state in (ServerState.PREPARING, ServerState.LAUNCHING) and self._loader.try_to_activate(
            self._next, self._next_terms, self.roster.round
        ):
            self.enter(ServerState.ACTIVATING)
        if self.state is ServerState.ACTIVATING and (round_ := self._loader.take_round()):
            self._announce_round(round_, self._next.shuffle)
        if self.state is ServerState.WAITING:
            self._wait_for_players()

    def after_step(self) -> None:
        round_ = self.roster.round
        if round_.world.tick == round_.world.end_tick:
            self.end_round()
        elif last_call := hasten_departure(round_, self.seats):
            self.chat.announce(last_call)

    def publish(self) -> None:
        """Call it a few times a second."""
        self.scoreboard.send_changes(self.roster.round)
        self.loading_wait.set_timeouts(self._now, self.loading, self.roster.in_lobby)
        if self.lobby:
            self._post_lobby(self.lobby)

    def note_arrival(self, identity: bytes, unattended: bool, now: float) -> None:
        """Call it before a client takes a seat. The first player opens the lobby, unless this expedition is theirs.

        A script does not interrupt the bots, since it has no wishes for the lobby.
        """
        former, times = self.seats.former.get(identity), self.settings.lobby_times
        is_awaited = (former and (former.round_state or former.total)) or now < self._occupied_at + times.return_seconds
        is_joining = self.seats.humans or is_awaited or self._was_started or (unattended and self.seats.bots)
        if is_joining or self.lobby or not self.settings.has_lobby:
            return
        self._lobby_is_due = self.loading
        if not self.loading:
            self._interrupt()

    def end_round(self) -> None:
        self.rounds_finished += 1
        round_ = self.roster.round
        self._decide_fate(round_)
        tally = round_.tally(self.seats)
        self._store(round_)
        log.info("%s", tally.planet.verdict("the planet"))
        if round_.fate and round_.fate.is_loss:
            log.info("The expedition is lost: %s", round_.fate.name.lower().replace("_", " "))
        elif tally.last_planet:
            log.info("%s", tally.expedition.verdict("the expedition"))
        if self.state is ServerState.PLAYING:
            self.enter(ServerState.ROUND_OVER)

    def cut_short(self) -> None:
        """Store the results of a round that will not reach its end, unless it never began."""
        round_, world = self.roster.round, self.roster.round.world
        if world.mode.timed and world.tick > round_.start_tick and not (world.is_over or self.roster.in_lobby):
            self._store(round_)

    def travel_on(self, skip_lobby: bool = False) -> None:
        round_ = self.roster.round
        spec = round_.rotation.destination()
        if not round_.is_last:
            spec = self._sized(spec)
            self.load(NextRound(round_.planet_number, spec, round_.rotation.route.to(spec).visited[:-1]))
        elif self.settings.has_lobby and (self.seats.humans or self.settings.waits_for_host) and not skip_lobby:
            self.cut_short()
            self.open_lobby(spec)
        else:
            self.load(NextRound(0, self._first_planet(spec)))

    def restart(self, shuffle: bool = False) -> None:
        """A new expedition, whose first planet is this one."""
        self.load(NextRound(0, self._first_planet(self.roster.round.world.planet.spec), shuffle=shuffle))

    def load(self, next_round: NextRound) -> None:
        """The rules are settled now, since the clients may begin on the planet."""
        self.enter(ServerState.LAUNCHING if self.lobby else ServerState.PREPARING)
        self.loading_wait.expect(self._now, from_lobby=self.lobby is not None)
        self._next = next_round
        if next_round.behind:
            self._next_terms = self.rulebook.for_next_planet(self.roster.round.terms)
        else:
            self._next_terms = self.rulebook.for_next_expedition()
            self._was_started, self.lobby = bool(self.lobby and self.lobby.is_started), None
        self._post_rules()

    def open_lobby(self, first_planet: PlanetSpec) -> None:
        """Call `cut_short` first, if the round is to have results."""
        self.enter(ServerState.LOBBY)
        self.lobby = LobbyRoom(first_planet, self.roster.clients, self.settings.lobby_times)
        self._occupied_at = -math.inf
        self.roster.open_lobby(self.settings)
        self.pause_state.set_by_menu(False)  # the host's pause stays, or a guest's arrival would end it
        self.noticeboard.take_down(Awaited)
        self._post_rules()
        self._post_lobby(self.lobby)
        self.log_the_lobby()

    def log_the_lobby(self) -> None:
        if self.lobby:
            log.info("The lobby is open%s", ". `start` begins the expedition" * self.settings.waits_for_host)

    def call_to_lobby(self) -> None:
        """For the host, who then also ends it."""
        self.cut_short()
        self.open_lobby(self._planet_at_hand())
        assert self.lobby
        self.lobby.is_called = True
        self.pause_state.set_by_host(False)

    def change_rule(self, key: str, typed: str) -> None:
        """It raises Failure, and then has changed nothing."""
        self.rulebook.change(key, typed, len(self.seats.humans))
        roster, settings = self.roster, self.settings
        if self.lobby:
            roster.settings = settings
        if key in ("bots", "max_players"):
            roster.bots, self.seats.capacity = min(settings.bots, settings.max_players), settings.max_players
        if key in (*PASSWORDS, "spectating"):
            roster.welcome_again()
        if not settings.insight:
            for seat in self.seats:
                seat.inspected = None
        roster.seat_bots()
        self._post_rules()

    def reset_standings(self) -> None:
        self.ledger.standings = EveningStandings()
        self.noticeboard.post(self.ledger.standings.message(self.seats))

    def _interrupt(self) -> None:
        """Bots have played for nobody, so their round leaves no results and they begin the evening with nothing."""
        if any(seat.round_state and not seat.bot for seat in self.seats.ever()):
            self.cut_short()
        if not self.ledger.standings.has_people:
            self.reset_standings()
        self.open_lobby(self._planet_at_hand())

    def _planet_at_hand(self) -> PlanetSpec:
        """This one, or the next if this one has burst."""
        round_ = self.roster.round
        return round_.rotation.destination() if round_.world.is_over else round_.world.planet.spec

    def _store(self, round_: Round) -> None:
        self.ledger.store(round_, round_.tally(self.seats))
        self.noticeboard.post(self.ledger.standings.message(self.seats))

    def _post_rules(self) -> None:
        self.noticeboard.post(self.rulebook.message(self.settings_in_force))

    def _post_lobby(self, lobby: LobbyRoom) -> None:
        lobby.destination = self._first_planet(lobby.destination)
        self.noticeboard.post(lobby.message())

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
            round_.ending = ending_of(fate, self._chapters, tally, self.seats, round_.settings.mode)

    def _sized(self, spec: PlanetSpec) -> PlanetSpec:
        return replace(spec, seats=max(len(self.seats), self.roster.bots))

    def _first_planet(self, otherwise: PlanetSpec) -> PlanetSpec:
        return self.rulebook.first_planet(self._sized(otherwise))

    def _follow_the_vote(self) -> None:
        round_ = self.roster.round
        rotation, expedition = round_.rotation, round_.world.expedition
        watched = bool(self.roster.clients and expedition)
        if not rotation.is_due(self.seats.attended_slots() if expedition else set(), watched):
            self._loader.prefetch(self._sized(rotation.destination()), self.rulebook.upcoming_tuning())
            return
        self.travel_on()
        if self.loading and watched and expedition:  # nobody would see an unattended server's flight
            rotation.course = Course(self._next.spec, rotation.is_tied, round_.world.tick)
            self._flight_ticks = ticks(expedition.rules.expedition.flight_seconds)
            if rotation.is_tied:
                log.info("The vote is tied, and %s is drawn", planet_name(self._next.spec))

    def _follow_the_lobby(self, lobby: LobbyRoom) -> None:
        if lobby.advance(self._now, self.settings.waits_for_host):
            self._post_lobby(lobby)
            self.load(NextRound(0, lobby.destination))
            if any(not client.unattended for client in self.roster.clients):
                self._flight_ticks = ticks(self._next_terms.rules.expedition.flight_seconds * _FLIGHT_FROM_THE_LOBBY)
        elif lobby.is_counting_down:
            self._loader.prefetch(self._sized(lobby.destination), self.rulebook.upcoming_tuning())

    def _announce_round(self, round_: Round, shuffle: bool) -> None:
        self.cut_short()
        self.enter(ServerState.WAITING)
        if round_.planet_number == 1:
            self._chapters = []
            self.ledger.begin_expedition()
        self.noticeboard.take_down(Lobby)
        self.noticeboard.take_down(Awaited)
        self.roster.travel(round_, shuffle)
        self.pause_state.set_by_host(False)  # a round that never stepped would have nothing to show
        self.pause_state.set_by_menu(False)  # and a client whose menu is still open asks again
        if self._lobby_is_due:
            self._lobby_is_due = False
            self._interrupt()

    def _wait_for_players(self) -> None:
        wait = self.loading_wait
        if not wait.advance():
            self.noticeboard.post(wait.message())
            return
        self.enter(ServerState.PLAYING)
        self.noticeboard.post(Awaited([], 0))
        self.noticeboard.take_down(Awaited)
        if late := ", ".join(client.name for client in wait.awaited()):
            self.chat.announce(f"The round begins without {late}")
        log.info("A new round begins: %s", planet_title(self.roster.round))
