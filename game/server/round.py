"""One round on one planet: the world, and the way into and out of it for each seat and spectator."""

from msgspec.structs import replace

from game.planet.generate import generate
from game.planet.omens import modifiers_of
from game.planet.planet import Planet, PlanetSpec
from game.protocol.breaks import breaks_of
from game.protocol.expedition import Ending
from game.protocol.messages import NewRound, SetHitregOptions, encode
from game.protocol.party import SpectateTarget
from game.server.expedition.saves import Saves
from game.server.expedition.service import ExpeditionServer
from game.server.expedition.tally import Tally
from game.server.players.ping_relay import PingRelay
from game.server.players.seats import PlayerRoundState, Seat, Seats
from game.server.players.spectate_policy import SpectatePolicy
from game.server.replication.input_queue import InputQueue
from game.server.replication.snapshot_sender import SnapshotSender
from game.server.replication.spectator_feed import SpectatorFeed
from game.server.reports.shot_audit import audit_of
from game.server.rotation import Rotation
from game.server.route import Route
from game.server.settings import ServerSettings
from game.server.terms import Terms
from game.sim.events import logged
from game.sim.expedition.fate import Fate
from game.sim.limits import ticks
from game.sim.modes import MODES
from game.sim.net_state import MoveMode
from game.sim.rules.spawning import add_player, remove_character, resume_player, suspend
from game.sim.rules.teams import Sides
from game.sim.rules.zones import reclaim_zone, release_zones
from game.sim.world import World
from game.tuning.danger import Stage
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning


def new_world(spec: PlanetSpec, tuning: Tuning, planet: Planet | None = None) -> World:
    """The slow part of a round, unless its `planet` is already generated. Its ticks are set when the round begins."""
    return World(planet or generate(spec), modifiers_of(spec).tuning(tuning), 0, None)


class Round:
    def __init__(
        self,
        number: int,
        world: World,
        tick: int,
        settings: ServerSettings,
        tuning: Tuning,
        rules: Rules,
        saves: Saves,
        earlier: tuple[PlanetSpec, ...] = (),
        planet_number: int = 1,
    ) -> None:
        """`world` is fresh from `new_world`. `earlier` holds the planets that this expedition has left behind.

        `number` tells this round's packets from those of the last, and `planet_number` is its place in the expedition.
        """
        self.world, spec = world, world.planet.spec
        self.settings, self.terms = settings, Terms(settings, tuning, rules, saves)
        self.number, self.planets = number, rules.expedition.planets
        self.planet_number = planet_number
        self.start_tick, self._modifiers = tick, modifiers_of(spec)
        self.stage = Stage(settings.difficulty, self.planet_number, settings.mode is Sides.CO_OPERATIVE)
        rules = replace(self._modifiers.rules(rules), stage=self.stage)
        mode = MODES["range" if spec.practice else settings.round_mode]()
        world.begin(mode, rules, tick, ticks(settings.round_seconds or tuning.match.round_seconds))
        self.fate: Fate | None = None  # once an expedition's round is over
        self.ending: Ending | None = None  # if that has ended the expedition
        self.bots: list[int] = []  # the slots of those that have entered
        self.input_queue = InputQueue(world, number)
        self.snapshot_sender = SnapshotSender(world, number, self.input_queue.buffers, settings)
        self.spectate_policy = SpectatePolicy(world, self.snapshot_sender, settings.watching_rule)
        route = Route((*earlier, spec), self.planets, settings.omens)
        shop_seconds = settings.lobby_times.solo_seconds if settings.solo else rules.expedition.shop_seconds
        self.rotation = Rotation(world, replace(rules.expedition, shop_seconds=shop_seconds), route)
        expedition = world.expedition
        self.expedition_server = ExpeditionServer(world, expedition, saves, self.rotation) if expedition else None
        self.ping_relay = PingRelay(world)
        self._saves = saves
        self._entered: set[Seat] = set()
        self._sides = settings.mode
        self._final_tally: Tally | None = None
        self._released_zones: dict[int, Seat] = {}  # who last owned each and left
        self._respawn_ticks = ticks(tuning.match.health.respawn_seconds)

    @property
    def is_last(self) -> bool:
        """Of its expedition, which a loss cuts short."""
        return self.rotation.route.is_complete

    def announcement(self) -> bytes:
        world, planet = self.world, self.world.planet
        # The schedule's end, even if the ship leaves sooner: a client works out the phases and the quakes from it.
        timing = world.tick, world.expedition.timeline.end if world.expedition else None, self.start_tick
        terms = self._modifiers, breaks_of(planet), self.stage
        return encode(
            NewRound(self.number, planet.spec, planet.checksum, *timing, *terms, planet_number=self.planet_number)
        )

    def has(self, seat: Seat) -> bool:
        return seat in self._entered

    def admits(self, seat: Seat) -> bool:
        return seat.round_state is None or self.world.tick >= seat.round_state.back_at or self.world.is_over

    def is_wounded(self, seat: Seat) -> bool:
        """Alive, in danger, and hit so lately that the shield has not begun to refill."""
        if not self.has(seat) or self.world.is_over:
            return False
        character = self.world.characters[seat.slot]
        is_hurt = character.vitals.shield_wait or character.downed
        return bool(is_hurt and character.mode != MoveMode.DEAD and not character.aboard)

    def note_return(self, seat: Seat) -> None:
        """A spectator who rejoins waits one respawn time, so that they cannot use what they saw."""
        if seat.round_state and seat.round_state.has_watched:
            seat.round_state.has_watched = False
            seat.round_state.back_at = self.world.tick + self._respawn_ticks

    def enter(self, seat: Seat) -> None:
        world, slot = self.world, seat.slot
        self._entered.add(seat)
        stay = seat.round_state = seat.round_state or PlayerRoundState()
        if stay.suspended:
            resume_player(world, slot, seat.team, stay.tally, stay.suspended)
            stay.suspended = None
        else:
            add_player(world, slot, seat.team, stay.tally)
        for zone in [zone for zone, owner in self._released_zones.items() if owner is seat]:
            del self._released_zones[zone]
            reclaim_zone(world, zone, seat.team)
        if seat.connection:
            seat.savings = self._saves.savings(seat.connection.peer_key)
            self.input_queue.open(slot, seat.connection)
            self.snapshot_sender.open(slot, seat.connection)
            self.set_hitreg_options(seat, SetHitregOptions())
        else:
            self.bots.append(slot)
        self.ping_relay.enter(seat)
        world.mode.join(world, slot, seat.savings, stay.stats)
        if self.expedition_server:
            self.expedition_server.enter(seat)

    def leave(self, seat: Seat) -> None:
        if seat.round_state is None or not self.has(seat):
            return
        world, stay, fled = self.world, seat.round_state, self.is_wounded(seat) and not seat.bot
        self._entered.remove(seat)
        if seat.bot:
            self.bots.remove(seat.slot)
        if self.expedition_server:
            self.expedition_server.leave(seat)
        world.mode.leave(world, seat.slot)
        stay.suspended = suspend(world, seat.slot)
        stay.back_at = stay.suspended.since
        if fled:  # leaving is no way out of a fight
            stay.tally.deaths += 1
            stay.back_at += self._respawn_ticks
            character = world.characters[seat.slot]
            attacker = int(character.bleeding.attacker)
            if character.downed and attacker != seat.slot and attacker in world.scores:
                world.scores[attacker].kills += 1
        if self._sides is Sides.FREE_FOR_ALL:  # the team's number passes to the next player in this slot
            self._released_zones |= dict.fromkeys(release_zones(world, seat.team), seat)
        self.spectate_policy.forget(seat)
        self.ping_relay.leave(seat)
        self.input_queue.close(seat.slot)
        self.snapshot_sender.close(seat.slot)
        remove_character(world, seat.slot)

    def tally(self, seats: Seats) -> Tally:
        """It is final once the round is over, whoever comes or goes."""
        tally = self._final_tally or Tally(seats, self._sides, self.world.is_over, self.is_last)
        if self.world.is_over:
            self._final_tally = tally
        return tally

    def finish(self) -> None:
        """Save everyone's progress. The world is discarded, so nobody has to leave it."""
        if self.expedition_server:
            self.expedition_server.save()

    def close(self) -> None:
        """For the lobby, during which this round is still the current one, with nobody in it."""
        self.finish()
        self._entered.clear()
        self.expedition_server = None

    def open_spectator(self, connection: SpectatorFeed) -> None:
        self.snapshot_sender.open_spectator(connection)
        if self.expedition_server:
            self.expedition_server.open(connection, None)

    def close_spectator(self, connection: SpectatorFeed) -> None:
        self.snapshot_sender.close_spectator(connection)
        if self.expedition_server:
            self.expedition_server.close(connection)

    def direct_spectator(self, connection: SpectatorFeed, look: SpectateTarget) -> None:
        self.snapshot_sender.look(connection, look.subject, look.eye)
        if self.expedition_server:
            self.expedition_server.follow(connection, look.subject)

    def set_hitreg_options(self, seat: Seat, wanted: SetHitregOptions) -> None:
        if self.world.planet.spec.practice:
            options = self.world.combat.shooters[seat.slot].hitreg_options
            options.rewind, options.strict, options.audited = wanted.rewind, not wanted.near_miss, True

    def publish(self, seats: Seats, now: float) -> None:
        if self.spectate_policy.looks:
            self.spectate_policy.review()
        if self.expedition_server:
            self.expedition_server.publish()
            if self.world.is_over:
                self.expedition_server.publish_results(self.tally(seats), self.ending)
            self.expedition_server.publish_travel(seats)
        elif self.world.events.count and self.world.planet.spec.practice:
            self._send_audits()
        self.ping_relay.publish()
        self.snapshot_sender.publish(now)

    def _send_audits(self) -> None:
        """Practice range only: an audit shows where others are now, which is more than a player could see."""
        for event in logged(self.world.events):
            channel = self.snapshot_sender.channels.get(int(event.actor))
            if channel and (audit := audit_of(self.world, event)):
                channel.connection.send_message(encode(audit))
