"""The shot audit: the target's present and lag-compensated hitboxes, in the world and close up."""

from typing import NamedTuple, cast

import numpy as np

from game.core.kernels import Array, Table, dtype_of
from game.core.quat import quat, rotate
from game.core.vec import Z_AXIS, Vec3, cross, length, tangent, unit, vec
from game.protocol.messages import Audit, Outcome
from game.sim.net_state import Bone
from game.tuning.skeleton import BONES, Part
from game.tuning.tuning import Tuning
from game.view.effects.batch import Colour
from game.view.effects.immediate_draw import GLOW, PEN, ImmediateDraw
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, NIGHT, ORANGE, WHITE, faded, mixed
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL, panel
from game.view.overlays.capsules import Capsules

WIDTH, HEIGHT = 330.0, 372.0
_CLOSE_UP_TOP, _CLOSE_UP_HEIGHT = 86.0, 176.0

VERDICTS = {
    Outcome.HIT: ("Hit", GOOD),
    Outcome.HEADSHOT: ("Headshot", GOLD),
    Outcome.NEAR_MISS: ("Near miss, forgiven", GOOD),
    Outcome.MISS: ("Miss", DANGER),
    Outcome.REFUSED: ("Refused", DANGER),
}


class _Outline(NamedTuple):
    """A character's capsules, seen along the shot: metres right of, above and beyond the bullet's path."""

    ends: Array  # (BONES, 2, 3)
    radii: Array


class AuditOverlay:
    def __init__(self, audit: Audit, tuning: Tuning, judged: Colour = CYAN) -> None:
        """`judged` is the colour of the hitboxes that the shot was tested against."""
        self.audit, self._skeleton, self._judged = audit, tuning.bodies[audit.archetype].skeleton, judged
        self._rewound = cast(Table[Bone], np.frombuffer(audit.rewound, dtype_of(Bone)))
        self._present = cast(Table[Bone], np.frombuffer(audit.present, dtype_of(Bone)))
        self._struck = audit.part if audit.outcome in (Outcome.HIT, Outcome.HEADSHOT, Outcome.NEAR_MISS) else None
        self._outlines = self._outline(self._present), self._outline(self._rewound)
        self.gap = length(vec(self._present[audit.part].position) - vec(self._rewound[audit.part].position))

    def draw_in_world(self, sketch: ImmediateDraw, capsules: Capsules) -> None:
        audit, struck = self.audit, np.arange(BONES) == self._struck
        for bones, tint in ((self._present, ORANGE), (self._rewound, CYAN)):
            lit = struck & (tint == self._judged)
            capsules.add(bones, self._skeleton, np.where(lit[:, np.newaxis], WHITE, tint), np.where(lit, 0.6, 0.24))
        _, colour = VERDICTS[audit.outcome]
        sketch.line(audit.start, audit.end, 0.005, faded(WHITE, 0.9), PEN)
        sketch.dot(audit.end, 0.22, colour, GLOW)
        sketch.dot(audit.end, 0.035, colour, PEN._replace(least_pixels=2.5))

    def draw_panel(self, canvas: Canvas, x: float, y: float) -> None:
        audit = self.audit
        verdict, colour = VERDICTS[audit.outcome]
        panel(canvas, x, y, WIDTH, HEIGHT, "Shot audit")
        canvas.text(x + WIDTH - 16, y + 21, "seen along the bullet", SMALL, faded(MUTED, 0.7), RIGHT)
        canvas.text(x + 16, y + 48, verdict, LARGE, colour)
        canvas.text(x + 16, y + 73, self.explanation(), SMALL)
        self.draw_close_up(canvas, x, y + _CLOSE_UP_TOP, _CLOSE_UP_HEIGHT)

        y += _CLOSE_UP_TOP + _CLOSE_UP_HEIGHT + 22
        canvas.text(x + WIDTH / 2, y, f"{audit.rewind_ms:.0f} ms back, {self.gap:.2f} m apart", NORMAL, CREAM, CENTRE)
        self.draw_legend(canvas, x, y + 27, "Rewound, to judge your shot", "Present on the server then")

    def draw_legend(
        self, canvas: Canvas, x: float, y: float, cyan: str, orange: str, path: str = "The bullet's path"
    ) -> None:
        for row, (tint, meaning) in enumerate(((CYAN, cyan), (ORANGE, orange))):
            canvas.line(x + 21, y + 20 * row, x + 29, y + 20 * row, 10, tint)
            canvas.text(x + 42, y + 20 * row, canvas.shortened(meaning, SMALL, WIDTH - 52), SMALL, tint)
        _draw_bullet(canvas, x + 25, y + 40, VERDICTS[self.audit.outcome][1])
        canvas.text(x + 42, y + 40, path, SMALL)

    def explanation(self) -> str:
        part = Part(self.audit.part).name.lower().replace("_", " ")
        if self.audit.clamped:
            return "Your view was not believed"
        return {
            Outcome.MISS: "It passed the rewound bodies",
            Outcome.REFUSED: "They were truly behind cover",
            Outcome.NEAR_MISS: f"The wider sweep met the {part}",
        }.get(self.audit.outcome, f"It struck the {part}")

    def _outline(self, bones: Table[Bone]) -> _Outline:
        start, end = Vec3(*self.audit.start), Vec3(*self.audit.end)
        along = unit(end - start)
        up = tangent(unit(end), along)
        shapes = self._skeleton.shapes
        halves = np.array([rotate(quat(bones[s.part].rotation), Z_AXIS) * s.half_length for s in shapes])
        centres = bones["position"][:BONES, :3] - np.array(end)
        ends = np.stack([centres - halves, centres + halves], axis=1) @ np.array([cross(along, up), up, along]).T
        return _Outline(ends, np.array([shape.radius for shape in shapes]))

    def draw_close_up(self, canvas: Canvas, left: float, top: float, height: float) -> None:
        """Across a panel whose edge is at `left`."""
        centre_x, centre_y = left + WIDTH / 2, top + height / 2
        canvas.box(left + 10, top, WIDTH - 20, height, faded(NIGHT, 0.7), 8)
        points = np.concatenate([np.zeros((1, 3)), *(outline.ends.reshape(-1, 3) for outline in self._outlines)])
        low, high = points.min(axis=0) - 0.25, points.max(axis=0) + 0.25
        scale = float(min((WIDTH - 30) / (high[0] - low[0]), height / (high[1] - low[1])))
        x, y = centre_x - float(low[0] + high[0]) / 2 * scale, centre_y + float(low[1] + high[1]) / 2 * scale

        for (ends, radii), tint in zip(self._outlines, (ORANGE, CYAN), strict=True):
            places = (ends[..., :2] * (scale, -scale) + (x, y)).reshape(BONES, 4).tolist()
            for part in np.argsort(-ends[..., 2].sum(axis=1)).tolist():  # the farthest first
                struck = tint == self._judged and part == self._struck
                (from_x, from_y, to_x, to_y), thickness = places[part], 2 * scale * float(radii[part])
                filling = mixed(tint, WHITE, 0.7) if struck else faded(mixed(NIGHT, tint, 0.42), 0.62)
                canvas.line(from_x, from_y, to_x, to_y, thickness, filling)
                canvas.line(from_x, from_y, to_x, to_y, thickness, WHITE if struck else tint, outline=1.4)
        _draw_bullet(canvas, x, y, VERDICTS[self.audit.outcome][1])


def _draw_bullet(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.ring(x, y, 8.5, 4, NIGHT)
    canvas.ring(x, y, 7.5, 2, colour)
    canvas.dot(x, y, 3.2, NIGHT)
    canvas.dot(x, y, 2.2, colour)
