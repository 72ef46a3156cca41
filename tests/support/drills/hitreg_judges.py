"""Judges of what a player is shown in a fight: hit markers, their own teapots, and hits that come behind cover.

Each has `after_frame(player)` and `after_tick(match)`.
"""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from game.protocol.events import SHOT_CYCLE
from game.sim.birds.sample import BirdFlight
from game.sim.events import EventFlag, EventKind, logged
from game.sim.limits import FIRST_BIRD, MAX_BIRDS
from game.sim.net_state import MoveMode
from game.tuning.skeleton import BONES, Part
from game.tuning.weapons import WeaponModel
from game.view.audio.cues import EventSounds
from game.view.effects.prediction_dedup import PredictionDedup
from game.view.hud.sight.crosshair import Crosshair
from game.view.hud.sight.tags import DamageNumbers
from tests.support.drills.hitreg_referee import oracle_of

_HITS, _KILLS = (EventKind.HIT, EventKind.BIRD_HIT), (EventKind.KILL, EventKind.BIRD_KILL)
_HIT_SOUNDS = {"hit", "headshot", "kill", "bird_potted"}
_FRAME_TRAVEL = 1.5  # metres; more than a teapot flies in a frame


class _Recorder:
    """Stands in for the canvas and the mixer. It notes the strokes, texts and sounds."""

    width = height = 720

    def __init__(self):
        self.strokes, self.texts, self.sounds = 0, 0, set()

    def line(self, *_):
        self.strokes += 1

    def text(self, *_):
        self.texts += 1

    def play(self, sound, *_, **__):
        self.sounds.add(sound)

    def project(self, _point):
        return 0.0, 0.0

    def __getattr__(self, _name):
        return lambda *_: 0.0


@dataclass
class MarkerTally:
    markers: int = 0
    false: int = 0  # markers, hit sounds or damage numbers with no damage: whichever are most
    hurts: int = 0  # hits and kills that truly happened
    unmarked: int = 0  # of those
    old_markers: int = 0  # by the control's rule
    old_false: int = 0
    delays: list = field(default_factory=list)  # seconds from a predicted hit to its marker


class MarkerJudge:
    """Gives each event to the real HUD and sounds, and compares what they do with the health in the server's world.

    Its control is the rule that marks each predicted hit at once, and each hit of the server's that was not predicted.
    """

    def __init__(self, match, player):
        self._match, self._slot, self._dedup = match, player.slot, PredictionDedup()
        self._mixer = _Recorder()
        self._sounds = EventSounds(self._mixer)
        self._true, self._markers, self._heard, self._numbers, self._old = (Counter() for _ in range(5))
        self._predicted_at, self._delays = {}, {}
        self.remember()

    def remember(self):
        """Call it after changing anyone's health between ticks."""
        self._health = self._health_now()

    def after_tick(self, match):
        events, before, after = np.asarray(logged(match.world.events)), self._health, self._health_now()
        left = before.copy()
        for event in events[np.isin(events["kind"], _HITS + _KILLS)]:
            target, is_kill = event["target"], event["kind"] in _KILLS
            died = before[target] > 0.0 and after[target] == 0.0
            # Of several hits in the tick of a death, those after the deadly one found nothing to take.
            happened = died if is_kill else after[target] < before[target] and (left[target] > 0.0 or not died)
            left[target] -= 0.0 if is_kill else event["damage"]
            if happened and event["actor"] == self._slot != target:
                self._true[_name_of(event)] += 1
        self._health = after

    def after_frame(self, player):
        scene, now = player.scene, self._match.now
        for event in scene.events:
            if event.actor != self._slot or event.target == self._slot:
                continue
            name, canvas, self._mixer.sounds = _name_of(event), _Recorder(), set()
            crosshair, numbers = Crosshair(), DamageNumbers()  # new ones, so that nothing older is on screen
            for part in (crosshair, numbers, self._sounds):
                part.note(scene, event, now)
            numbers.draw(canvas, now)
            self._numbers[name] += canvas.texts > 0
            crosshair.draw(canvas, scene, "", now)
            self._markers[name] += canvas.strokes > 0
            self._heard[name] += bool(self._mixer.sounds & _HIT_SOUNDS)
            self._old[name] += not self._dedup.is_echo(event) and event.kind in _HITS + _KILLS
            if event.flags & EventFlag.PREDICTED:
                self._predicted_at[name] = now
            if canvas.strokes and name in self._predicted_at:
                self._delays[name] = now - self._predicted_at.pop(name)

    def tallies(self):
        """By the weapon's number, or "birds"."""
        tallies = defaultdict(MarkerTally)
        for name in self._true | self._markers | self._heard | self._numbers | self._old:
            weapon, _, target, _ = name
            tally, true = tallies["birds" if target >= FIRST_BIRD else weapon], self._true[name]
            tally.markers += self._markers[name]
            tally.false += max(self._markers[name], self._heard[name], self._numbers[name], true) - true
            tally.hurts += true
            tally.unmarked += max(true - self._markers[name], 0)
            tally.old_markers += self._old[name]
            tally.old_false += max(self._old[name] - true, 0)
            tally.delays += [self._delays[name]] if name in self._delays else []
        return dict(tallies)

    def _health_now(self):
        """With shields, by the target's name in an event."""
        world, health = self._match.world, np.zeros(FIRST_BIRD + MAX_BIRDS)
        vitals, birds = world.characters["vitals"], np.asarray(world.flocks["birds"]).ravel()
        health[: len(vitals)] = (vitals["health"] + vitals["shield"]) * (world.characters["mode"] != MoveMode.DEAD)
        alive = (birds["flight"] != BirdFlight.ABSENT) & (birds["flight"] != BirdFlight.FELLED)
        health[FIRST_BIRD:][: len(birds)] = birds["health"] * alive
        return health


def _name_of(event):
    return int(event["weapon"]), int(event["shot"]) % SHOT_CYCLE, int(event["target"]), event["kind"] in _KILLS


@dataclass
class Burst:
    """One of the server's, as its shooter saw it. Distances are in metres."""

    shown: int = 0  # times
    error: float = 0.0  # from the server's place
    jump: float = 0.0  # from where the teapot was last drawn
    strayed: float = 0.0  # the furthest that it was drawn from the server's path


class TeapotJudge:
    def __init__(self, match, player):
        self._slot, self._team = player.slot, int(player.character.team)
        weapons = match.world.tuning.weapons.weapons
        self._teapots = [number for number, weapon in enumerate(weapons) if weapon.model == WeaponModel.TEAPOT]
        self._paths = {}  # by shot
        self.bursts = {}  # by shot and by the length of its path so far, since with Ricochet it bursts at each bounce
        self._frames = deque([()], maxlen=400)  # where the player's teapots were drawn
        self.unconfirmed = []  # bursts that were shown and are not the server's yet: one underfoot is shown ahead of it

    def after_tick(self, match):
        world = match.world
        for event in self._own(logged(world.events), "actor"):
            shot = int(event["shot"])
            if event["kind"] == EventKind.SHOT:
                self._paths[shot] = [event["position"]]
            elif event["kind"] == EventKind.BLAST:
                self._paths[shot].append(event["position"])
                self.bursts[shot, len(self._paths[shot])] = Burst()
        for bullet in self._own(world.bullets.rows[: world.bullets.count], "owner"):
            self._paths[int(bullet["shot"])].append(bullet["position"])

    def after_frame(self, player):
        for event in self._own(player.scene.events, "actor"):
            if event["kind"] == EventKind.BLAST:
                self.unconfirmed.append((int(event["shot"]), event["position"].copy(), list(self._frames)))
        self.unconfirmed = [shown for shown in self.unconfirmed if not self._confirm(*shown)]
        tracers = np.asarray(player.scene.tracers)
        is_own = (tracers["team"] == self._team) & (tracers["model"] == WeaponModel.TEAPOT)
        self._frames.append(tracers["position"][is_own])

    def _own(self, table, owner):
        table = np.asarray(table)
        return table[(table[owner] == self._slot) & np.isin(table["weapon"], self._teapots)]

    def _confirm(self, shot, place, frames):
        """Judge it against the nearest of that shot's bursts, if the server has made any."""
        paths = [self._paths[shot][:points] for number, points in self.bursts if number == shot]
        if path := min(paths, key=lambda path: math.dist(place, path[-1]), default=None):
            self._judge(self.bursts[shot, len(path)], place, path, frames)
        return bool(path)

    def _judge(self, burst, place, path, frames):
        burst.shown, burst.error = burst.shown + 1, max(burst.error, math.dist(place, path[-1]))
        burst.jump = min(math.dist(place, drawn) for drawn in (*frames[-1], path[0]))
        if burst.jump == math.dist(place, path[0]):  # it burst before it was drawn, so any other is another teapot
            return
        line = np.concatenate([np.linspace(start, end, 8) for start, end in pairwise(path)])
        reach = math.inf
        for frame in reversed(frames):  # follow the drawn teapot back, until it is at the muzzle or lost
            nearest = min(frame, key=lambda drawn, last=place: math.dist(drawn, last), default=None)
            if nearest is None or math.dist(nearest, place) > reach or math.dist(place, path[0]) < _FRAME_TRAVEL:
                break
            place, reach = nearest, _FRAME_TRAVEL
            burst.strayed = max(burst.strayed, np.linalg.norm(line - place, axis=1).min())


class CoverJudge:
    """For each hit that a victim is told of: for how long their screen had shown them wholly hidden from the shooter.

    Hidden means that Bullet finds the world between the shooter's chest and the middle of each of their bodies.
    """

    def __init__(self, match, shooter):
        self.hidden_for = []  # seconds, for each hit; 0 if they were exposed
        self._match, self._shooter, self._oracle = match, shooter.slot, oracle_of(match.world.planet.spec)
        self._frames, self._chest = deque(maxlen=200), None

    def after_tick(self, _match):
        pass

    def after_frame(self, victim):
        for event in victim.scene.events:
            if (
                event.kind == EventKind.HIT
                and (event.actor, event.target) == (self._shooter, victim.slot)
                and event.damage
            ):
                self.hidden_for.append(self._match.now - self._hidden_since())
        if (shooter := victim.sees(self._shooter)) is not None:
            self._chest = shooter["bones"]["position"][Part.CHEST, :3].tolist()
        if self._chest:
            bodies = victim.scene.characters[0]["bones"]["position"][:BONES, :3].tolist()
            self._frames.append((self._match.now, self._chest, bodies))
        victim.events.clear()

    def _hidden_since(self):
        since = self._match.now
        for time, chest, bodies in reversed(self._frames):
            if not all(self._oracle.ray(chest, body) for body in bodies):
                break
            since = time
        return since
