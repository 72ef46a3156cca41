"""What players wear and carry: a team's crest, cargo, a parasol, and the fire of the drop from orbit."""

import numpy as np
from panda3d.core import NodePath, PandaNode

from game.client.frame import Scene
from game.client.objective import marked
from game.core.arrays import units
from game.core.kernels import Array
from game.core.vec import Vec3, unit
from game.sim.figure import Archetype, Mode, velocity_of
from game.sim.shown import Shown
from game.tuning.skeleton import Part
from game.view.effects.sketch import GLOW, Brush, Sketch
from game.view.expedition import models
from game.view.expedition.trinkets import Motion, Trinkets, upright
from game.view.hud.style import CREAM, ORANGE, brightened, faded, team_tint
from game.view.palette import CARGO, RICH_CARGO, TEAM_COLOURS, emblem_of

_FADED_OUT = 0.6  # with the player's own figure fainter than this, its outfit would only block the view
_FULL_PACK = 30  # tens of cargo, from which a pack grows no more
_BEACON = Brush(tail=0.0, softness=1.0, light=0.4, least_pixels=3.0)
_WAKE = Brush(tail=0.0, softness=1.0, light=0.5, least_pixels=2.0)
_RUSH = np.random.default_rng(0).uniform(-1.0, 1.0, (28, 3))  # streaks of air round a player who drops


class Outfits:
    def __init__(self, parent: "NodePath[PandaNode]") -> None:
        self._crests = Trinkets(parent, models.crests(), 128)
        self._packs = Trinkets(parent, models.cargo_pack(), 128)
        self._parasols = Trinkets(parent, models.parasol(), 128)

    def draw(self, sketch: Sketch, scene: Scene, now: float) -> None:
        shown, figures = scene.characters, scene.characters["figure"]
        alive = (figures["archetype"] == Archetype.PLAYER) & (figures["mode"] != Mode.DEAD)
        for row in np.flatnonzero(alive & (figures["dropping"] == 1)).tolist():
            _draw_drop(sketch, shown[row], row == 0, now)
        is_marked = marked(scene)
        for root in shown["root"][1:][is_marked[1:]].tolist():
            _draw_beacon(sketch, Vec3(*root), now)

        alive[:1] &= scene.viewpoint.own_opacity > _FADED_OUT
        positions, rotations = shown["bodies"]["position"][..., :3], shown["bodies"]["rotation"]
        teams = figures["team"][alive]
        heads = positions[alive, Part.HEAD], rotations[alive, Part.HEAD]
        self._crests.add(*heads, 1.0, TEAM_COLOURS[teams], variants=emblem_of(teams))

        if (laden := alive & (figures["cargo"] > 0)).any():
            sizes = 0.2 + 0.42 * np.sqrt(np.minimum(figures["cargo"][laden] / _FULL_PACK, 1.0))
            turns = rotations[laden, Part.CHEST]
            backs = positions[laden, Part.CHEST] - _forwards(turns) * (0.22 + 0.26 * sizes)[:, np.newaxis]
            backs -= units(backs) * 0.1
            self._packs.add(backs, turns, sizes, np.where(is_marked[laden, np.newaxis], RICH_CARGO, CARGO))
        if (gliding := alive & (figures["gliding"] == 1)).any():
            grips = positions[gliding, Part.CHEST] - _forwards(rotations[gliding, Part.CHEST]) * 0.25
            self._parasols.add(grips, upright(grips), 1.0, TEAM_COLOURS[figures["team"][gliding]], Motion(spin=1.5))
        for trinkets in (self._crests, self._packs, self._parasols):
            trinkets.flush()


def _forwards(rotations: Array) -> Array:
    """The y axis of each quaternion."""
    x, y, z, w = rotations.T
    return np.stack([2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)], axis=1)


def _draw_beacon(sketch: Sketch, root: Vec3, now: float) -> None:
    up, colour, pulse = unit(root), brightened(RICH_CARGO, 1.4), now * 0.8 % 1.0
    sketch.line(root + up * 3.0, root + up * 45.0, 0.22, colour, _BEACON, taper=3.0)
    sketch.dot(root + up * 3.0, 0.45, colour, GLOW)
    sketch.disc(root + up * 0.2, up, 0.5 + 1.6 * pulse, faded(colour, 1.0 - pulse), 0.7)


def _draw_drop(sketch: Sketch, shown: Shown, is_own: bool, now: float) -> None:
    root = Vec3(*shown.root.tolist())
    up = unit(root)
    behind = unit(up * 4.0 - velocity_of(shown.figure))
    sketch.dot(root - up * 0.2, 0.9, faded(brightened(ORANGE, 1.5), 0.7), GLOW)
    if is_own:
        starts = np.outer((now * 2.2 + _RUSH[:, 0] * 7.0) % 1.0 - 0.5, behind) * 22.0 + _RUSH * 4.5 + root
        sketch.lines(starts, starts + np.array(behind) * 2.5, 0.02, faded(CREAM, 0.6), _WAKE)
    else:
        sketch.line(root, root + behind * 22.0, 0.8, brightened(team_tint(shown.figure.team), 1.4), _WAKE, taper=0.3)
