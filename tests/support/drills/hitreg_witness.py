"""What a shot hit on screen, according to Panda3D's Bullet. None of the game's hit tests is used.

Bullet works in single precision and stops refining at a fixed distance, so each body is tested about
its own centre and magnified. Even so, one of its hits in 2,500 passes outside the body, by up to 0.3 mm;
so each hit is checked against the plain distance to the body's axis.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from panda3d import bullet
from panda3d.core import LPoint3f, LQuaterniond, LVector3d

from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode
from game.tuning.skeleton import BONES, Part
from game.view.characters.packing import Packing
from game.view.characters.weapon_visuals import weapon_table_of

_PACKING = Packing()
_MAGNIFIED = 3000.0
_TIE = 0.002  # metres along a path: in the crease between two bodies, Bullet cannot tell which comes first
_BLADE_TIE = 1e-4  # the same for the blade, in ticks: under a tenth of a millimetre of its travel
_BLADE_SAMPLES = 96  # in a tick; the first touch is then found by halving
_SAMPLING_ERROR = 1e-6  # metres, of a distance to points along a body's axis
_OUTLINE = 0.9  # of a body's radius: where the exposure rule looks


class Screen:
    """The others who are alive in one frame, from the transforms that are packed for the figure shader."""

    def __init__(self, scene, view):
        others, self.time, self.planet_tick = scene.characters[1:], int(view.time), int(scene.planet_tick)
        others = others[others["net_state"]["mode"] != MoveMode.DEAD]
        _PACKING.pack(others, 1.0, others[:0], 0.0, weapon_table_of(scene.tuning))
        bones = np.asarray(_PACKING.bones)[: len(others), :BONES]
        self.slots, self.roots = others["slot"].tolist(), np.array(others["root"])
        self.lives = list(zip(self.slots, others["net_state"]["generation"].tolist(), strict=True))
        self.centres, self.rotations = bones["position"][..., :3].astype(float), bones["rotation"].astype(float)

    def turn(self, index, part):
        x, y, z, w = self.rotations[index, part].tolist()
        turn = LQuaterniond(w, x, y, z)
        turn.normalize()
        return turn


def _distances(points, start, end):
    """From points to segments, and how far along those the nearest places lie. The arrays broadcast."""
    path = end - start
    shares = np.clip(((points - start) * path).sum(-1) / np.maximum((path * path).sum(-1), 1e-18), 0.0, 1.0)
    gaps = start + path * shares[..., np.newaxis] - points
    return np.sqrt((gaps * gaps).sum(-1)), shares


class Capsules:
    """The skeleton's shapes, each `padding` thicker: a ray meets those when a ball of that radius meets the bodies."""

    def __init__(self, skeleton, padding):
        self.bounds = np.array([shape.radius + padding + shape.half_length + 0.01 for shape in skeleton.shapes])
        self._radii = [shape.radius + padding + _SAMPLING_ERROR for shape in skeleton.shapes]
        self._axes = [np.outer(np.linspace(-1, 1, 801), (0, 0, shape.half_length)) for shape in skeleton.shapes]
        self._worlds = []
        for shape in skeleton.shapes:
            radius, height = (shape.radius + padding) * _MAGNIFIED, 2.0 * shape.half_length * _MAGNIFIED
            body, world = bullet.BulletRigidBodyNode("body"), bullet.BulletWorld()
            body.add_shape(
                bullet.BulletCapsuleShape(radius, height, bullet.Z_up) if height else bullet.BulletSphereShape(radius)
            )
            world.attach(body)
            self._worlds.append(world)

    def entry(self, screen, index, part, start, end):
        """The share of a segment at which it enters a body: 0 if it starts inside, and infinity if it never does."""
        undo, bound = screen.turn(index, part).conjugate(), self.bounds[part]
        start, end = (undo.xform(LVector3d(*(point - screen.centres[index, part]).tolist())) for point in (start, end))
        if start.length() < bound and self._cast(part, start.normalized() * bound, start) <= 1.0:
            return 0.0
        path = end - start
        middle, half = -start.dot(path) / path.length_squared(), bound / path.length()
        near, far = max(middle - half, 0.0), min(middle + half, 1.0)
        if near >= far:
            return math.inf
        share = self._cast(part, start + path * near, start + path * far)
        if share > 1.0 or _distances(self._axes[part], np.array(start), np.array(end))[0].min() > self._radii[part]:
            return math.inf
        return near + (far - near) * share

    def _cast(self, part, start, end):
        result = self._worlds[part].ray_test_closest(LPoint3f(*(start * _MAGNIFIED)), LPoint3f(*(end * _MAGNIFIED)))
        return result.get_hit_fraction() if result.has_hit() else math.inf


@dataclass
class Attack:
    weapon: int
    first_tick: int
    last_tick: int
    position: np.ndarray  # of the bullet, or of the blade's hilt
    velocity: np.ndarray  # of the bullet; or the blade from hilt to tip
    origin: np.ndarray
    head_start: int = 0
    age: int = 0
    seen: dict = field(default_factory=dict)  # by target: the bodies that were touched first; several if they tie


class BulletWitness:
    """Follows a bullet until it meets a body or the world."""

    def __init__(self, weapon, tuning, oracle):
        self._kind, self._oracle = weapon.bullet, oracle
        self._gravity = self._kind.gravity * tuning.movement.air.gravity
        self._capsules = Capsules(tuning.skeleton, self._kind.radius)

    def follow(self, attack, screen, _last_screen, _blade):
        """One tick, against the frame that was on screen for it. Returns whether the attack goes on."""
        flights, attack.head_start = 1 + attack.head_start, 0
        return all(self._fly(attack, screen) for _ in range(flights))

    def _fly(self, attack, screen):
        kind, start = self._kind, attack.position
        fall = start * (self._gravity * TICK / math.hypot(*start))
        attack.velocity = attack.velocity * (1.0 - kind.drag * TICK) - fall
        path = attack.velocity * TICK
        wall = (
            self._oracle.sweep(start, start, kind.radius, path)
            if kind.radius
            else self._oracle.ray(start, start + path)
        )
        attack.position = end = start + path * (wall.distance / math.hypot(*path) if wall else 1.0)
        attack.age += 1

        near = np.argwhere(_distances(screen.centres, start, end)[0] < self._capsules.bounds).tolist()
        entries = [(self._capsules.entry(screen, index, part, start, end), index, part) for index, part in near]
        first, index, _ = min(entries, default=(math.inf, 0, 0))
        if first <= 1.0:
            tie = first + _TIE / math.dist(start, end)
            attack.seen[screen.slots[index]] = {
                part for share, other, part in entries if other == index and share <= tie
            }
        return first > 1.0 and not wall and attack.age < ticks(kind.seconds)


class ConeWitness:
    """Two growing spheres on each target; then its body nearest to the centre line, of those that are exposed."""

    def __init__(self, weapon, tuning, oracle):
        self._kind, self._shapes, self._oracle = weapon.bullet, tuning.skeleton.shapes, oracle

    def follow(self, attack, screen, _last_screen, _blade):
        cone, start, end = self._kind.cone, attack.position, attack.position + attack.velocity * TICK
        spheres = screen.centres[:, [[Part.CHEST, Part.HEAD], [Part.LEFT_THIGH, Part.RIGHT_THIGH]]].mean(axis=2)
        distances, shares = _distances(spheres, start, end)
        reached = distances <= cone.radius + cone.growth * (attack.age + shares) * TICK
        reached &= (spheres - attack.origin) @ attack.velocity > 0.0
        for index in np.flatnonzero(reached.any(axis=1)).tolist():
            if screen.slots[index] not in attack.seen:
                off_line = np.linalg.norm(np.cross(screen.centres[index] - attack.origin, attack.velocity), axis=1)
                for part in np.argsort(off_line).tolist():
                    if any(
                        not self._oracle.blocks(attack.origin, spot)
                        for spot in self._outline(attack, screen, index, part)
                    ):
                        attack.seen[screen.slots[index]] = {part}
                        break
        attack.position, attack.age = end, attack.age + 1
        return attack.age < ticks(self._kind.seconds)

    def _outline(self, attack, screen, index, part):
        """A body's middle, tips and flanks, as the shooter sees it."""
        shape, middle = self._shapes[part], LVector3d(*screen.centres[index, part].tolist())
        yield middle
        sight, axis = (middle - LVector3d(*attack.origin)).normalized(), screen.turn(index, part).get_up()
        flank = (axis if shape.half_length else middle).cross(sight).normalized() * (shape.radius * _OUTLINE)
        tip = axis * shape.half_length + sight.cross(flank)
        yield from (middle + tip, middle - tip, middle + flank, middle - flank)


class BladeWitness:
    """Tries the blade at many moments of each tick, in the frame that moves with each target."""

    def __init__(self, weapon, tuning, oracle):
        self._shapes, self._oracle = tuning.skeleton.shapes, oracle
        self._capsules = Capsules(tuning.skeleton, weapon.blade.radius)

    def follow(self, attack, screen, last_screen, blade):
        """`blade` is its hilt and its line at the end of this tick, or None if the cut is over."""
        if blade is None:
            return False
        for index, slot in enumerate(screen.slots):
            if slot not in attack.seen:
                life, lives = screen.lives[index], last_screen.lives
                moved = screen.roots[index] - last_screen.roots[lives.index(life)] if life in lives else 0.0
                before = np.array([attack.position, attack.position + attack.velocity]) + moved
                if parts := self._first_touch(screen, index, before, np.array([blade[0], blade[0] + blade[1]])):
                    attack.seen[slot] = parts
        attack.position, attack.velocity = blade
        return True

    def _first_touch(self, screen, index, before, after):
        def touched(time, parts):
            hilt, tip = before + (after - before) * time
            return {part for part in parts if self._capsules.entry(screen, index, part, hilt, tip) <= 1.0}

        times = np.linspace(0.0, 1.0, _BLADE_SAMPLES + 1)
        blades = before + (after - before) * times[:, np.newaxis, np.newaxis]
        near = _distances(screen.centres[index], blades[:, :1], blades[:, 1:])[0] < self._capsules.bounds
        for sample in np.flatnonzero(near.any(axis=1)).tolist():
            if parts := touched(times[sample], np.flatnonzero(near[sample]).tolist()):
                clear, touching = times[max(sample - 1, 0)], times[sample]
                while len(parts) > 1 and touching - clear > 1e-6:
                    middle = (clear + touching) / 2
                    earlier = touched(middle, parts)
                    clear, touching, parts = (clear, middle, earlier) if earlier else (middle, touching, parts)
                parts |= touched(touching + _BLADE_TIE, np.flatnonzero(near[sample]).tolist())
                blade = before + (after - before) * touching
                if reached := {part for part in parts if not self._is_walled_off(screen, index, part, blade, after[0])}:
                    return reached
                near[:, list(parts)] = False
        return None

    def _is_walled_off(self, screen, index, part, blade, hilt):
        """Whether the world is between the hilt and the spot of a body that is nearest to the blade."""
        shape, axis = self._shapes[part], np.array(screen.turn(index, part).get_up())
        cores = screen.centres[index, part] + np.outer(np.linspace(-1, 1, 41), axis * shape.half_length)
        distances, shares = _distances(cores, *blade)
        nearest = distances.argmin()
        way = blade[0] + (blade[1] - blade[0]) * shares[nearest] - cores[nearest]
        return self._oracle.blocks(hilt, cores[nearest] + way * min(shape.radius / max(distances[nearest], 1e-9), 1.0))
