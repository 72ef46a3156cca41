"""Everyone and everything that a client does not predict, at the time on screen."""

import numpy as np

from game.client.expedition.replica import ExpeditionReplica
from game.client.frame import HudState, NetStats, Scene, Viewpoint
from game.client.prediction.shots import HitTally, RoundSetup, ShotPrediction
from game.client.remote.birds import RemoteBirds
from game.client.remote.boss import RemoteBoss
from game.client.remote.characters import interpolate_characters, list_in_sight
from game.client.remote.culling import NO_CULLING, Culling
from game.client.spectator.subject import Subject, subject_of
from game.core.kernels import Table, joined, new_row, new_table
from game.core.vec import Vec3, vec
from game.planet.planet import Planet
from game.protocol.messages import NewRound, Player, Welcome
from game.sim.combat.state import Combat
from game.sim.events import Event
from game.sim.lag_compensation.client_view import ClientView, samples_of
from game.sim.lag_compensation.interpolation import bracket
from game.sim.limits import MAX_CHARACTERS, TICK
from game.sim.posed_character import PosedCharacter
from game.sim.rules.zone_state import Zone
from game.tuning.tuning import packed
from netcode.replication.entities import RING


class RemoteWorld:
    def __init__(
        self, slot: int, combat: Combat, welcome: Welcome, round_: NewRound, planet: Planet, hits: HitTally
    ) -> None:
        self.planet, self.tuning = planet, round_.modifiers.tuning(welcome.tuning)
        self.packed_tuning = packed(self.tuning)
        self.replica = None if round_.end_tick is None else ExpeditionReplica(welcome, round_, round_.end_tick, planet)
        self._slot, self._combat, self._collision = slot, combat, planet.collision
        catalogue = welcome.rules.catalogue
        self._setup = RoundSetup(slot, combat, self.tuning, self.packed_tuning, planet.collision, hits, catalogue)
        self._posed = new_table(PosedCharacter, MAX_CHARACTERS + 1)
        self._posed[0].slot = slot
        self.characters = self._posed[:1]  # the first row is the client's own: absent until it fills it in
        self._slots = np.zeros(MAX_CHARACTERS, np.int64)  # scratch
        self.view = new_row(ClientView)  # that was last shown
        self._players: dict[int, Player] = {}
        self.boss = RemoteBoss(combat, slot, welcome.rules.boss, self.packed_tuning.birds)
        self.forget()

    @property
    def others(self) -> Table[PosedCharacter]:
        return self.characters[1:]

    def forget(self) -> None:
        """Discard the bullets and meteors in flight, and the pending events."""
        self.shots = ShotPrediction(self._setup)
        self.birds = RemoteBirds(self._combat, self._slot, self.packed_tuning.birds)
        self._bird_events = new_table(Event, 0)
        if self.replica:
            self.replica.forget()

    def note(self, events: Table[Event], tick: int) -> None:
        """Events are shown when the view reaches their tick, so they may be noted early."""
        self.shots.receive(events, tick)
        if self.replica:
            self.replica.note(events, tick)

    def show(self, view: ClientView, players: dict[int, Player], culling: Culling = NO_CULLING) -> None:
        history, sent_masks, tuning = self._combat.history, self._combat.sent_masks[self._slot], self.packed_tuning
        count = interpolate_characters(self._posed[1:], history, sent_masks, view, tuning, self._collision, culling)
        self.characters, self.view, self._players = self._posed[: 1 + count], view, players
        self.shots.follow(view, players)
        self._bird_events = self.birds.follow(view)
        self.boss.follow(view)

    def scene(self, viewpoint: Viewpoint, zones: Table[Zone], net: NetStats, tick: float, own_lag: float) -> Scene:
        """Call once after each `show`. The round's clock reads `tick`, and own bullets are `own_lag` ticks behind."""
        tracers, events = self.shots.tracers(own_lag, self.view), self.shots.take_events()
        return Scene(
            planet=self.planet,
            tuning=self.tuning,
            viewpoint=viewpoint,
            slot=self._slot,
            characters=self.characters,
            ghost=self._posed[:0],
            ghost_opacity=0.0,
            tracers=tracers,
            events=joined(events, self._bird_events) if len(self._bird_events) else events,
            zones=zones,
            players=self._players,
            hud=HudState(round_seconds=max((self.replica.departure - tick) * TICK, 0.0) if self.replica else None),
            net=net,
            birds=self.birds.birds,
            boss=self.boss.boss if self.replica and tick < self.replica.departure else None,
            planet_tick=tick,
        )

    def in_sight(self, eye: Vec3) -> list[int]:
        """The slots of those who are near enough to be named, and not hidden."""
        slots: list[int] = self._slots[: list_in_sight(self._slots, self.others, eye, self._collision)].tolist()
        return slots

    def subject(self, slot: int) -> Subject | None:
        """A character as a spectator camera needs it, or None if it is not in the view."""
        view, net_states = self.view, self._combat.history.net_states
        for root in self.others["root"][self.others["slot"] == slot]:
            samples = samples_of(view, self._combat.sent_masks[self._slot, slot], view.newest)
            span = bracket(net_states, slot, int(samples), view, int(view.time), 0)
            early, late = net_states[span.early % RING, slot], net_states[span.late % RING, slot]
            return subject_of(slot, vec(root), early, late, span.fraction, self.tuning.bodies[early.archetype].movement)
        return None
