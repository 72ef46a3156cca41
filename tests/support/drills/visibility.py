"""Real clients in a round of bots, each with a judge who asks Bullet what that client's camera can see."""

import math
import random
from collections import Counter

import numpy as np

from game.client.app.autopilot import Pilot, turn_towards
from game.client.expedition.objective import ship_site
from game.client.prediction.controls import Control, Controls
from game.client.remote.frustum import Frustum
from game.client.spectator.input import SpectatorAction
from game.core.vec import vec
from game.server.expedition.saves import Saves
from game.sim.events import EventFlag, EventKind, logged
from game.sim.expedition.inventory import Savings
from game.sim.expedition.timeline import RoundPhase
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, TICK_RATE
from game.sim.net_state import POSITION_STEPS, MoveMode, Signal
from game.view.audio.cues import SHOTS
from game.view.audio.foley import SIGNALS
from game.view.audio.sound_defs import load_sound_defs
from netcode.replication.entities import RING
from netcode.security.identity import Identity
from tests.support.drills.terrain_referee import BreakingReferee
from tests.support.stepper import RULES, Match

_FOV, _WINDOW = 110.0, Frustum(21 / 9, None)
_HEIGHTS, _LYING = (2.1, 1.2, 0.3), (0.3,)  # above the feet: a crest, the chest and the shins
_NEWBORN = 18  # ticks. No server can tell of a spawn before it happens
_RECENT = 16  # ticks for which a sample, an event or a shot counts
_SHARE_FRAMES = 3
_BUILD = {"dash": 3, "second_jump": 3, "long_cable": 3, "parasol": 3}
_REACH = {name: sound.reach for name, sound in load_sound_defs().items()}
_SIGNAL_REACH = {**{signal: _REACH[name] for signal, name in SIGNALS.items()}, Signal.BOOSTING: _REACH["droid_thrust"]}


class Acrobat(Pilot):
    """Goes for zones and then for the ship, and on the way swings, leaps, dashes and looks down from on high."""

    def __init__(self, seed, opening):
        super().__init__()
        self._luck, self._bout, self._until = random.Random(seed), "", 0.0
        self._zone, self._opening = self._luck.randrange(12), opening

    def _goal(self, scene):
        if scene.expedition.phase >= RoundPhase.COLLAPSE:
            return ship_site(scene.expedition)
        return vec(scene.planet.zones["position"][self._zone % len(scene.zones)])

    def act(self, scene, now):
        luck = self._luck
        if scene.spectator:  # dead or aboard
            controls = Controls(frustum=_WINDOW)
            controls.spectator.pressed = [SpectatorAction.NEXT_PLAYER] * (luck.random() < 0.03)
            return controls
        if scene.expedition.dropping:
            self._bout = "run"
        elif now >= self._until:
            self._bout, self._until = luck.choice(("run", "run", "swing", "swing", "leap")), now + luck.uniform(2, 4)
            self._bout, self._opening = self._opening or self._bout, None
            self._zone += luck.random() < 0.1
        controls, me = self.controls(scene, now), scene.characters[0]
        controls.frustum, anchors = _WINDOW, scene.planet.anchors["position"]
        if self._bout == "swing" and not me.net_state.cabled:
            anchor = anchors[np.abs(np.linalg.norm(anchors - me.root, axis=1) - 25.0).argmin()]
            controls.turn_right, controls.turn_up = turn_towards(
                scene.viewpoint, vec(anchor) - scene.viewpoint.position
            )
            if scene.hud.anchor_in_reach and abs(controls.turn_right) + abs(controls.turn_up) < 0.05:
                controls.pressed.add(Control.CABLE)
        elif self._bout == "swing" and luck.random() < 0.1:  # a fresh press of sprint reels
            controls.held.discard(Control.SPRINT)
        elif self._bout != "swing" and me.net_state.cabled:
            controls.pressed.add(Control.JUMP)
        elif self._bout == "leap":
            controls.turn_up = -0.2
            controls.pressed |= {key for key in (Control.JUMP, Control.CROUCH) if luck.random() < 0.07}
        return controls


class Judge:
    """It reads the server's true history and the client's frames, and shares no code with the server's decision."""

    def __init__(self, player, oracle, counts, shot_ticks):
        self._player, self._oracle, self._counts, self._shot_ticks = player, oracle, counts, shot_ticks
        self._core = player.match.world.planet.core * 0.99
        self._told = np.full(MAX_CHARACTERS, -math.inf)  # the tick of the last event that gave each one's place
        player.watch = self._judge

    def _judge(self, player):
        scene, world, counts, view = player.scene, player.match.world, self._counts, player.client.play.view
        player.events.clear()
        self._oracle.show(world.planet, int(scene.planet_tick))
        states, tick = world.combat.history.net_states, min(round((view.time + view.lead) / SUBTICKS), world.tick)
        now, before = states[tick % RING], states[(view.time // SUBTICKS - _NEWBORN) % RING]
        roots = np.column_stack([now["x"], now["y"], now["z"]]) / POSITION_STEPS
        is_enemy = (now["archetype"] != 0) & (now["team"] != world.characters["team"][player.client.chat.slot])
        eye, drawn = np.array(scene.viewpoint.position), scene.characters
        shown, culled = (np.isin(np.arange(MAX_CHARACTERS), slots) for slots in (drawn["slot"], _culled(drawn)))
        is_above_horizon = is_enemy & self._clears_core(eye, roots)
        suspects = is_above_horizon & (now["generation"] == before["generation"]) & (before["archetype"] != 0)
        # A player can turn at once, so one who was not sent is missing in any direction.
        missing = [
            slot
            for slot in np.flatnonzero(suspects & (~shown | culled)).tolist()
            if self._sees(eye, roots[slot], now[slot], scene.viewpoint if shown[slot] else None)
        ]
        counts.update(frames=1, missing_frames=bool(missing), stale_frames=self._shows_stale(eye, roots, now))
        own = drawn[0].net_state
        counts.update(swinging_frames=own.mode == MoveMode.SWING, dropping_frames=own.dropping)
        counts.update(following_frames=bool(scene.spectator and scene.spectator.subject is not None))
        self._note_events(scene.events, roots, tick)
        if counts["frames"] % _SHARE_FRAMES == 0:
            self._weigh_leaks(eye, roots, now, tick, is_enemy, is_above_horizon)

    def _note_events(self, events, roots, tick):
        for event in events[events["flags"] & EventFlag.UNPLACED == 0]:
            for slot in (event.actor, event.target):
                if event.kind not in (EventKind.CAPTURE, EventKind.PRIZE) and 0 <= slot < MAX_CHARACTERS:
                    self._told[slot] = tick if math.dist(event.position, roots[slot]) < 5.0 else self._told[slot]

    def _weigh_leaks(self, eye, roots, now, tick, is_enemy, is_above_horizon):
        """Marked carriers are on every map, and so are left out."""
        player, distances = self._player, np.linalg.norm(roots - eye, axis=1)
        is_marked = player.match.world.characters["cargo"] >= RULES.expedition.banking.marked_from
        expedition = player.match.world.expedition
        is_marked[[slot for slot in (expedition.crown.wearer, expedition.wanted) if slot is not None]] = True
        unknown = is_enemy & ~is_marked
        for slot in np.flatnonzero(unknown & (distances < max(map(_REACH.get, SHOTS.values())))).tolist():
            unknown[slot] = distances[slot] >= self._loudness(slot, now[slot], tick)
        for slot in np.flatnonzero(unknown & is_above_horizon).tolist():
            unknown[slot] = not self._sees(eye, roots[slot], now[slot])
        decoder = player.client.play.decoder
        told = (decoder.sent_masks & (1 << _RECENT // 2) - 1 != 0) | (tick - self._told < _RECENT)
        told[:MAX_SEATS] |= decoder.pins[1] & (1 << _RECENT // 2) - 1 != 0
        self._counts.update(unknown=int(unknown.sum()), withheld=int((unknown & ~told).sum()))

    def _loudness(self, slot, state, tick):
        """The reach of the loudest sound that it is making."""
        tuning = self._player.match.world.tuning
        sounds = ["cable_reel"] if state.cabled else []
        if state.mode in (MoveMode.GROUND, MoveMode.SLIDE) and (
            state.velocity_x or state.velocity_y or state.velocity_z
        ):
            sounds.append(tuning.species.of(state.archetype).step_sound)
        if 0 <= tick - self._shot_ticks[slot] < _RECENT:
            sounds.append(SHOTS.get(tuning.weapons.weapons[state.weapon].model, "draw"))
        return max([_SIGNAL_REACH.get(state.signal, 0.0), *map(_REACH.get, sounds)])

    def _shows_stale(self, eye, roots, now):
        """Whether a living character who is no longer being sent still stands in sight, far from its true place."""
        drawn, masks = self._player.scene.characters[1:], self._player.client.play.decoder.sent_masks
        is_stale = (masks[drawn["slot"]] & 0x1FF == 0) & (drawn["net_state"]["mode"] != MoveMode.DEAD)
        is_stale &= np.linalg.norm(drawn["root"] - roots[drawn["slot"]], axis=1) > 3.0
        return any(self._sees(eye, posed.root, posed.net_state) for posed in drawn[np.flatnonzero(is_stale)])

    def _clears_core(self, eye, roots):
        """Only to spare Bullet the rays that pass through the molten core."""
        lines = roots * (1.0 + _HEIGHTS[0] / np.maximum(np.linalg.norm(roots, axis=1, keepdims=True), 1.0)) - eye
        nearest = np.clip(-(lines @ eye) / (lines * lines).sum(axis=1), 0.0, 1.0)
        return np.linalg.norm(eye + lines * nearest[:, np.newaxis], axis=1) > self._core

    def _sees(self, eye, root, state, viewpoint=None):
        for height in _LYING if state.mode == MoveMode.DEAD else _HEIGHTS:
            point = root * (1.0 + height / math.hypot(*root))
            if (viewpoint is None or _in_window(viewpoint, point - eye)) and not self._oracle.ray(eye, point):
                return True
        return False


def _culled(characters):
    return characters["slot"][characters["culled"]]


def _in_window(viewpoint, offset):
    forward = np.array(viewpoint.forward)
    right = np.cross(forward, viewpoint.up)
    right /= np.linalg.norm(right)
    half_height = math.tan(math.radians(viewpoint.fov_degrees / 2)) * 9 / 16 * (offset @ forward)
    return abs(offset @ np.cross(right, forward)) < half_height and abs(offset @ right) < half_height * _WINDOW.aspect


def play(seed, links, seconds, opening=None, **settings):
    """Counts by link, for a round of 32 players from the drop to the burst. Each client draws 30 frames a second.

    `opening` is each client's first bout after the drop, for a round too short to leave that to chance.
    """
    saves, counts, shot_ticks = Saves(), {link: Counter() for link in links}, np.full(MAX_CHARACTERS, -math.inf)
    match = Match(seed=seed, bots=32, round_seconds=seconds, rules=RULES, saves=saves, **settings)
    oracle = BreakingReferee(match.world.planet)

    def note_shots(_):
        if match.world.events.count:
            events = logged(match.world.events)
            shot_ticks[events["actor"][events["kind"] == EventKind.SHOT]] = match.world.tick

    for number, link in enumerate(links):
        identity, acrobat = Identity.generate(), Acrobat(seed * 100 + number, opening)
        saves.store(identity.public, "", Savings(0, _BUILD, list(_BUILD)))
        player = match.knock(f"Player {number}", link, fps=30, identity=identity, seed=seed)
        player.client.configure(_FOV, ghost=False)
        player.script = lambda player, acrobat=acrobat: acrobat.act(player.scene, match.now)
        Judge(player, oracle, counts[link], shot_ticks)
    match.watch = note_shots
    match.run_until(lambda: match.world.tick > match.world.end_tick + TICK_RATE, seconds + 5)
    return counts
