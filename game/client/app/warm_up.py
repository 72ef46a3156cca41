"""Compiling, or loading, every kernel of the client before it connects, so that nothing hitches in play."""

from typing import cast

import numpy as np

from game.client.camera.spring_arm import SpringArm
from game.client.net.snapshot_stream import SessionState
from game.client.player_session import PlayerSession
from game.client.prediction.aim import SightLine
from game.client.prediction.controls import Control, Controls
from game.client.prediction.projectiles import ClientProjectiles, Tracers, add_orbiting
from game.client.remote.birds import aim_at_birds
from game.client.replay.decoder import warm_up_playback
from game.core.geometry import segment_hits_capsule
from game.core.kernels import new_row, new_table
from game.core.vec import ZERO, vec
from game.planet.generate import generate
from game.planet.planet import PlanetSpec
from game.planet.traces import ray, sweep_ball
from game.protocol.messages import NewRound, Welcome
from game.protocol.snapshot import (
    HEADER_BYTES,
    SnapshotHeader,
    new_sent_masks,
    new_snapshot_cache,
    new_streams,
    pack_header,
    write_state,
)
from game.sim.birds.sample import PosedBird
from game.sim.boss.interpolation import interpolate_boss
from game.sim.boss.sample import PosedBoss
from game.sim.character.spawn import respawned
from game.sim.character.state import Character
from game.sim.combat.projectiles import fly_bullets
from game.sim.combat.state import new_combat
from game.sim.events import Event, EventKind
from game.sim.lag_compensation.history import new_history
from game.sim.lag_compensation.interpolation import bracket, extrapolate
from game.sim.limits import NOBODY, TICK
from game.sim.net_state import Archetype, NetState
from game.sim.posed_character import PosedCharacter
from game.sim.rules.teams import Sides
from game.tuning.loading import load_camera_settings, load_rules, load_tuning, load_watch_settings
from game.tuning.tuning import packed
from netcode.transport.connection import MAX_PAYLOAD, Connection, ConnectionStats


class _FakeConnection:
    """A fake connection that delivers one snapshot."""

    def __init__(self, me: Character) -> None:
        history, net_states = new_history()
        combat = new_combat(history, authority=True)
        streams, owners, _, _ = new_streams(net_states, combat)
        owners[0, 0] = me
        buffer, sent, cache = np.zeros(MAX_PAYLOAD, np.uint8), new_sent_masks(combat, 0), new_snapshot_cache()
        nothing = np.arange(0)
        chosen = np.arange(1), nothing, nothing, nothing, nothing, nothing
        size = write_state(buffer, 8 * len(buffer), streams, sent, 0, chosen, 0, cache) // 8 + 2  # with no events
        self._payloads = [pack_header(SnapshotHeader(0, 0, 0, None, 0)) + buffer[HEADER_BYTES:size].tobytes()]
        self.stats = ConnectionStats()

    def take_payloads(self) -> list[bytes]:
        payloads, self._payloads = self._payloads, []
        return payloads

    def send(self, _payload: bytes, _now: float) -> None:
        pass


def warm_up() -> None:
    """Play a moment of a made-up round. A kernel is compiled whole, whichever of its branches runs."""
    tuning, planet = load_tuning(), generate(PlanetSpec(0))
    # The largest comes first: on a first start a child server is busy with the AI, and then finds this in the cache.
    world = new_combat(new_history()[0], authority=False), new_table(Character, 1), packed(tuning), planet.collision
    fly_bullets(*world)
    site = planet.spawns[0]
    me = respawned(new_row(Character, archetype=Archetype.PLAYER), vec(site.position), vec(site.heading), tuning)
    connection, round_ = cast(Connection, _FakeConnection(me)), NewRound(0, planet.spec, planet.checksum, 0, None)
    welcome = Welcome(0, tuning, load_rules(), Sides.FREE_FOR_ALL)
    play = PlayerSession(connection, welcome, round_, planet, SessionState("lan", probes=True))
    # A kernel that comes from the cache does not load its callees, and Python calls some of those directly.
    extrapolate(new_row(NetState), ZERO, 0.0, packed(tuning), planet.collision)
    ray(planet.collision, ZERO, ZERO)
    segment_hits_capsule(ZERO, ZERO, ZERO, ZERO, 0.1)
    sweep_ball(planet.collision, ZERO, ZERO, 0.1)
    SpringArm(planet.collision, load_camera_settings().back, 0.1).room(vec(site.position), vec(site.heading), 0.0)
    shot = new_table(Event, 1)
    shot[0] = new_row(
        Event, kind=EventKind.SHOT, actor=1, target=NOBODY, position=site.position, direction=site.heading
    )
    play.shots.receive(shot, 0)
    add_orbiting(world[0], shot[0], 0, 0, packed(tuning), planet.collision)
    for frame in range(3):
        play.advance(frame * TICK, Controls(pressed={Control.FIRE}), {})
    bracket(play.decoder.history.net_states, 0, 0, play.view, 0, 0)
    interpolate_boss(new_row(PosedBoss), play.decoder.combat.boss, 0, play.view, packed(tuning).birds)
    birds = new_table(PosedBird, 0)
    aim_at_birds(birds, new_table(PosedCharacter, 0), 0.0, ZERO, SightLine(ZERO, ZERO, ZERO))
    ClientProjectiles(play.decoder.combat, packed(tuning), planet.collision, new_row(Tracers)).end(shot)
    warm_up_playback()
    load_watch_settings()  # or the frame of the first death would read the file
