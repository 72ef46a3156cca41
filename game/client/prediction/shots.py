"""Shots and their effects: the player's own are predicted, and everyone else's are drawn from the server's events."""

import heapq
import itertools
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from game.client.frame import Tracer
from game.client.prediction.own_blasts import OwnBlasts
from game.client.prediction.projectiles import MAX_TRACERS, ClientProjectiles, Tracers, add_orbiting
from game.client.prediction.slow_bullets import SlowBullets
from game.core.kernels import Array, Table, dtype_of, new_row
from game.core.vec import Vec3, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import Surface
from game.protocol.events import SHOT_CYCLE
from game.protocol.messages import Player
from game.sim.character.state import Character
from game.sim.combat.launch import add_bullet, upgrade_weapons
from game.sim.combat.state import Combat, in_flight, new_combat, remove_bullets
from game.sim.command import Command
from game.sim.events import EXPENDABLE, Event, EventFlag, EventKind, logged
from game.sim.expedition.inventory import perks_of
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.limits import BOSS, MAX_CHARACTERS, TICK_RATE
from game.sim.net_state import NPC_TEAM
from game.tuning.skeleton import BONES
from game.tuning.tuning import Tuning
from game.tuning.upgrades import UpgradeTable

_MAX_WAITING = 4096
_MAX_A_FRAME = 2048  # events; more would stall the frame, so they are dropped if expendable, or else deferred
_MAX_DEFERRED = 65536  # more than a true server can send before a silent client times out
_TARGETS: dict[int, int] = {  # one more than the highest that a kind may name, unless that is a character
    **dict.fromkeys((EventKind.BIRD_HIT, EventKind.BIRD_SPARED, EventKind.BIRD_KILL), BOSS),
    **dict.fromkeys((EventKind.BOSS_HIT, EventKind.BOSS_KILL), BOSS + 1),
}


@dataclass(slots=True)
class HitTally:
    """How many of the hits that the player saw were confirmed by the server, and what was not shown."""

    shots: int = 0
    hits_seen: int = 0
    hits_confirmed: int = 0
    dropped_events: int = 0  # expendable ones, and others' bullets, for which a frame had no room


class RoundSetup(NamedTuple):
    """What stays the same for a client throughout a round."""

    slot: int
    combat: Combat
    tuning: Tuning
    packed_tuning: Tuning
    collision: CollisionWorld
    hits: HitTally
    catalogue: UpgradeTable


class ShotPrediction:
    def __init__(self, setup: RoundSetup) -> None:
        self._slot, combat, self._tuning, packed_tuning, collision, self._hits, self._catalogue = setup
        self._packed_tuning, self._models = packed_tuning, cast(Array, packed_tuning.weapons.weapons)["model"]
        self._collision = collision
        self._tracers = new_row(Tracers)
        self._own = ClientProjectiles(combat, packed_tuning, collision, self._tracers)
        self._slow = SlowBullets(combat, packed_tuning, collision, self._tracers)
        self._blasts = OwnBlasts(self._slot, combat, packed_tuning, collision)
        remote_combat = new_combat(combat.history, authority=False)
        self._others = ClientProjectiles(remote_combat, packed_tuning, collision, self._tracers)
        flying = self._others.bullets.rows
        self._owners, self._homing = flying["owner"], flying["definition"]["homing"]["degrees_per_second"]
        self._guided: set[int] = set()  # the owners of homing bullets
        self._others_tick = 0
        self._players: dict[int, Player] = {}
        self._waiting: list[tuple[int, int, Table[Event]]] = []  # a heap of events, until the view reaches their tick
        self._arrival = itertools.count()
        self._frame_budget = _MAX_A_FRAME
        self._deferred: deque[Table[Event]] = deque()  # for which a frame had no room
        self._ready = bytearray()  # of events
        self._seen: dict[int, set[int]] = {}  # the targets of each shot that hit on screen
        self._confirmed: set[int] = set()  # shots

    def predict(self, character: Character, command: Command, tick: int, attacks: bool) -> Vec3 | None:
        """Fly the player's fast bullets against the view in this tick's command, exactly as the server will.

        Returns the push of their own blast, if one shoves them in this tick.
        """
        own, push = self._own, None
        if own.command(self._slot, character, command, tick, attacks):
            if attacks and not self._tuning.rewound[character.arms.weapon]:
                self._blasts.copy_last(own.bullets)
                self._slow.take_over(own.bullets, tick, int(command.view_age))
            own.fly()
        if own.log.count:
            events, own.log.count = logged(own.log), 0
            events["flags"] |= EventFlag.PREDICTED.value
            for event in events:
                self._note_prediction(event)
                push = vec(event.push) if event.kind == EventKind.BLAST and event.push.any() else push
            self._ready += events.tobytes()
        for blasts, is_underfoot in self._blasts.fly(character) if self._blasts.any_flying else ():
            push = vec(blasts[0].push)
            if is_underfoot:
                blasts["flags"] |= EventFlag.PREDICTED.value
                self._ready += blasts.tobytes()
                self._slow.burst_early(blasts[0])
        return push

    def receive(self, events: Table[Event], tick: int) -> None:
        """Release events that involve the player at once, and queue the rest until the view time reaches their tick."""
        room, self._frame_budget = self._frame_budget, max(self._frame_budget - len(events), 0)
        if len(events) > room:
            self._defer(events[room:])
            events = events[:room]
        for index, event in enumerate(events):
            if not self._is_plausible(event):
                continue
            if event.actor == self._slot and self._take_own(events[index : index + 1], tick):
                continue
            if self._slot in (event.actor, event.target) or len(self._waiting) >= _MAX_WAITING:
                self._release(events[index : index + 1], 0)
            else:
                heapq.heappush(self._waiting, (tick, next(self._arrival), events[index : index + 1]))

    def follow(self, view: ClientView, players: dict[int, Player]) -> None:
        """Bring others' bullets and the waiting events up to the time on screen."""
        if players is not self._players:
            self._upgrade(players)
        others, last = self._others, (view.time + view.lead) // SUBTICKS + 1
        for tick in range(max(self._others_tick + 1, last - TICK_RATE), last + 1):
            while self._waiting and self._waiting[0][0] <= tick:
                due, _, event = heapq.heappop(self._waiting)
                self._release(event, min(tick - due, TICK_RATE))
            self._guide_homing(view)
            others.fly()
            others.log.count = 0  # the server says what they hit
        self._others_tick = last
        self._ready += self._slow.follow(view)

    def take_events(self) -> Table[Event]:
        self._frame_budget = _MAX_A_FRAME
        ready, self._ready = self._ready, bytearray()
        while self._deferred and self._frame_budget:
            self.receive(self._deferred.popleft(), 0)
        events = np.frombuffer(ready, dtype_of(Event))
        if ready:
            events["model"] = self._models[events["weapon"]]
        return cast(Table[Event], events)

    def tracers(self, own_lag: float, view: ClientView) -> Table[Tracer]:
        """Call once a frame. The table is good until the next."""
        self._own.trace(own_lag)
        self._others.trace(1.0 - (view.time + view.lead) % SUBTICKS / SUBTICKS)
        tracers, self._tracers.count = self._tracers.rows[: self._tracers.count], 0
        return tracers

    def _defer(self, events: Table[Event]) -> None:
        kept = np.flatnonzero(EXPENDABLE >> events["kind"] & 1 == 0)[: _MAX_DEFERRED - len(self._deferred)]
        self._deferred += (events[row : row + 1].copy() for row in kept)
        self._hits.dropped_events += len(events) - len(kept)

    def _upgrade(self, players: dict[int, Player]) -> None:
        """Keep everyone's bullets in step with the upgrades on the scoreboard."""
        for slot, player in players.items():
            if slot not in self._players or player.upgrades != self._players[slot].upgrades:
                shooters = (self._own if slot == self._slot else self._others).combat.shooters
                upgrade_weapons(shooters[slot], perks_of(player.upgrades, self._catalogue), self._tuning)
        self._players = players

    def _release(self, events: Table[Event], lateness: int) -> None:
        event, others = events[0], self._others
        if event.kind == EventKind.ORBIT:
            add_orbiting(others.combat, event, self._team_of(event), lateness, self._packed_tuning, self._collision)
            return
        if event.kind == EventKind.WITHDRAW:
            self._withdraw(int(event.actor))
            return
        if event.kind == EventKind.SHOT and others.bullets.count == MAX_TRACERS:
            self._hits.dropped_events += 1
        elif event.kind == EventKind.SHOT:
            velocity = vec(event.direction) * self._tuning.weapons.weapons[event.weapon].bullet.speed
            team, origin, tuning = self._team_of(event), vec(event.position), self._packed_tuning
            add_bullet(others.combat, event.actor, team, event.weapon, event.shot, origin, velocity, tuning)
            others.bullets.rows[others.bullets.count - 1].head_start = event.head_start + lateness
        elif event.flags & EventFlag.SPENT and event.kind not in (EventKind.KILL, EventKind.DOWN):
            (self._own if event.actor == self._slot else others).end(events)
        self._ready += events.tobytes()

    def _withdraw(self, owner: int) -> None:
        for bullets in (self._own.bullets, self._others.bullets):
            remove_bullets(bullets, in_flight(bullets)["owner"] == owner)
        if owner == self._slot:
            self._blasts.forget_all()
            self._ready += self._slow.withdraw()

    def _team_of(self, event: Event) -> int:
        return self._players[event.actor].team if event.actor in self._players else NPC_TEAM

    def _guide_homing(self, view: ClientView) -> None:
        """Others' bullets get no targets, so that only the server ends them. A homing bullet needs targets to steer."""
        combat, own = self._others.combat, self._own.combat
        count = self._others.bullets.count
        guided = set(itertools.compress(self._owners[:count].tolist(), self._homing[:count].tolist()))
        for owner in self._guided - guided:
            combat.sent_masks[owner] = 0
        for owner in guided:
            combat.sent_masks[owner], shooter = own.sent_masks[self._slot], combat.shooters[owner]
            shooter.this_view = combat.candidates.now = view
            shooter.newest_sent = view.newest
        self._guided = guided

    def _note_prediction(self, event: Event) -> None:
        shot = int(event.shot) % SHOT_CYCLE
        if event.kind in (EventKind.SHOT, EventKind.SWING):
            self._hits.shots += 1
            self._seen.pop(shot, None)
            self._confirmed.discard(shot)
        elif event.kind == EventKind.HIT and not event.flags & (EventFlag.NEAR_MISS | EventFlag.SPLASH):
            self._hits.hits_seen += shot not in self._seen
            self._seen.setdefault(shot, set()).add(int(event.target))

    def _take_own(self, events: Table[Event], tick: int) -> bool:
        """Match the server's one event with the player's own shots. Returns False if it is to be shown at once."""
        event, shot = events[0], int(events[0].shot)
        is_direct_hit = event.kind == EventKind.HIT and not event.flags & EventFlag.SPLASH
        if is_direct_hit and event.target in self._seen.get(shot, ()):
            self._hits.hits_confirmed += shot not in self._confirmed
            self._confirmed.add(shot)
        if event.kind == EventKind.ORBIT:
            return True
        if event.kind == EventKind.BLAST and event.flags & EventFlag.SPENT:
            self._blasts.forget(shot)
        if event.kind != EventKind.SHOT:
            return self._slow.hold(events, tick)
        self._slow.confirm(event, self._team_of(event), tick)  # a shooter is sent only their slow shots
        return True

    def _is_plausible(self, event: Event) -> bool:
        return bool(
            event.weapon < len(self._tuning.weapons.weapons)
            and event.actor < MAX_CHARACTERS
            and event.target < _TARGETS.get(event.kind, MAX_CHARACTERS)
            and (event.actor >= 0 or event.kind not in (EventKind.SHOT, EventKind.ORBIT))
            and event.part < BONES
            and event.surface < len(Surface)
        )
