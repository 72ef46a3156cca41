"""The shot audit: the target's present and lag-compensated hitboxes, in the world and close up."""

from typing import NamedTuple, cast

import numpy as np

from game.client.frame import Scene
from game.client.prediction.controls import Control
from game.core.kernels import Array, Table, dtype_of
from game.core.quat import quat, rotate
from game.core.vec import Z_AXIS, Vec3, cross, length, tangent, unit, vec
from game.protocol.messages import Audit, DeathCause, KillAudit, Outcome
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Bone
from game.tuning.skeleton import BONES, Part
from game.tuning.tuning import Tuning
from game.view.characters.weapon_visuals import weapon_of
from game.view.effects.immediate_draw import GLOW, PEN, ImmediateDraw
from game.view.hud.drawing import style
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, NIGHT, ORANGE, WHITE, Colour, faded
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL, name_of, panel
from game.view.input.bindings import Labels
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

_KILL_CLOSE_UP, _LINE = 132.0, 20.0
_ROOM = WIDTH - 32

_HAZARDS = {
    DeathCause.PECK: ("A diving bird", "It flew into {whom}."),
    DeathCause.METEOR: ("A meteor", "It landed within reach of {whom}."),
    DeathCause.COLLAPSE: ("The core", "Its heat took {whom}, after a fall."),
    DeathCause.CRUSH: ("The Eight Ball", "It rolled over {whom}, or landed close by."),
    DeathCause.BURN: ("The heat", "The ground was too hot for {whom}."),
    DeathCause.BLED: ("A wound", "No team mate reached {whom} in time."),
    DeathCause.WAVE: ("A shock wave", "It ran along the ground, and caught {whom} on foot."),
    DeathCause.MAULED: ("Claws", "A creature held {whom} down for too long."),
    DeathCause.CANNON: ("A felled bird", "{who} shot it down, and it flew on into {whom}."),
}
_SHOVES = {
    DeathCause.COLLAPSE: "{who} shoved {whom} over the edge, and gets the kill.",
    DeathCause.BURN: "{who} shoved {whom} onto ground that burns, and gets the kill.",
}
_NO_SHOT = "Nobody fired, so nothing was rewound: the server judges perils in its own present."
_VERDICTS_BY_CAUSE = {DeathCause.BLAST: "Blast", DeathCause.BLADE: "Cut", DeathCause.CONE: "In the cone"}
_PATH_LABELS = {
    DeathCause.BLAST: "The shot's path, and its blast",
    DeathCause.BLADE: "Where the blade struck",
    DeathCause.CONE: "The middle of the cone",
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
            capsules.show(bones, self._skeleton, np.where(lit[:, np.newaxis], WHITE, tint), np.where(lit, 0.6, 0.24))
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
        part = _part_name(self.audit)
        if self.audit.clamped:
            return "Your view time was clamped"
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
                filling = style.mixed(tint, WHITE, 0.7) if struck else faded(style.mixed(NIGHT, tint, 0.42), 0.62)
                canvas.line(from_x, from_y, to_x, to_y, thickness, filling)
                canvas.line(from_x, from_y, to_x, to_y, thickness, WHITE if struck else tint, outline=1.4)
        _draw_bullet(canvas, x, y, VERDICTS[self.audit.outcome][1])


def _part_name(audit: Audit) -> str:
    return Part(audit.part).name.lower().replace("_", " ")


def _draw_bullet(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.ring(x, y, 8.5, 4, NIGHT)
    canvas.ring(x, y, 7.5, 2, colour)
    canvas.dot(x, y, 3.2, NIGHT)
    canvas.dot(x, y, 2.2, colour)


class KillOverlay:
    """The audit of a kill, for the death screen and for replays."""

    def __init__(self, kill: KillAudit, scene: Scene) -> None:
        self.kill = kill
        self._is_own = scene.spectator is None or scene.spectator.seated
        self._victim = "you" if self._is_own else name_of(scene, kill.victim)
        self._weapon = weapon_of(scene.tuning, kill.weapon).name
        self._path = np.array(kill.path).reshape(-1, 3)
        judged = CYAN if kill.was_rewound else ORANGE
        self._overlay = AuditOverlay(kill.shot, scene.tuning, judged) if kill.shot else None

    def draw_in_world(self, sketch: ImmediateDraw, capsules: Capsules) -> None:
        if self._overlay is None:
            return
        self._overlay.draw_in_world(sketch, capsules)
        sketch.lines(self._path[:-1], self._path[1:], 0.008, faded(WHITE, 0.9), PEN)
        if self.kill.path:
            sketch.dot(self.kill.path[0], 0.04, WHITE, PEN)
        if self.kill.path and self.kill.reach:
            centre = Vec3(*self.kill.path[-1])
            sketch.disc(centre, unit(centre), self.kill.reach, faded(GOLD, 0.7), hole=0.9)
            sketch.dot(centre, 0.15, GOLD, GLOW)

    def draw_panel(self, canvas: Canvas, x: float, bottom: float, labels: Labels) -> None:
        kill, overlay = self.kill, self._overlay
        story = canvas.wrapped(self.story(), SMALL, _ROOM)[:5]
        top = bottom - (_KILL_CLOSE_UP + 6 * _LINE + 22 if overlay else 8)  # of the close-up
        y = top - 68 - _LINE * len(story)
        panel(canvas, x, y, WIDTH, bottom - y, "How did that hit me?" if self._is_own else "Shot audit", style.SHEET)
        canvas.text(x + WIDTH - 16, y + 21, f"{labels[Control.TOGGLE_AUDIT]} closes", SMALL, faded(MUTED, 0.7), RIGHT)
        canvas.text(x + 16, y + 48, self.verdict(), LARGE, VERDICTS[kill.shot.outcome][1] if kill.shot else DANGER)
        for row, line in enumerate(story):
            canvas.text(x + 16, y + 73 + _LINE * row, line, SMALL)
        if overlay is None:
            return
        overlay.draw_close_up(canvas, x, top, _KILL_CLOSE_UP)
        y = top + _KILL_CLOSE_UP + 16
        for row, (name, value) in enumerate(self.facts().items()):
            canvas.text(x + 16, y + _LINE * row, name, SMALL, MUTED)
            canvas.text(x + WIDTH - 16, y + _LINE * row, value, SMALL, CREAM, RIGHT)
        seen = "As the server accepted their view" if overlay.audit.clamped else "As the shooter saw it"
        had = "As the server had it" + (": the same" if overlay.audit.rewound == overlay.audit.present else "")
        path_label = _PATH_LABELS.get(kill.cause, "The bullet's path")
        overlay.draw_legend(canvas, x, y + 3 * _LINE + 6, seen, had, path_label)

    def verdict(self) -> str:
        if self.kill.shot is None:
            return _HAZARDS[self.kill.cause][0] if self.kill.cause in _HAZARDS else "No shot"
        return _VERDICTS_BY_CAUSE.get(self.kill.cause) or VERDICTS[self.kill.shot.outcome][0]

    def story(self) -> str:
        kill, shot = self.kill, self.kill.shot
        if shot is None:
            shove = _SHOVES.get(kill.cause) if kill.killer_name else None
            story = (shove or _HAZARDS.get(kill.cause, ("", ""))[1]).format(who=kill.killer_name, whom=self._victim)
            return story if kill.killer_name else f"{story} {_NO_SHOT}"
        metres = float(np.linalg.norm(np.diff(self._path, axis=0), axis=1).sum())
        own_fault = kill.killer == kill.victim
        who = f"{'Your' if self._is_own else 'Their'} own" if own_fault else f"{kill.killer_name}'s"
        after = "" if kill.cause == DeathCause.BLADE else f" after {metres:.0f} m"
        return f"{who} {self._weapon.lower()} {self._deed(shot)}{after}."

    def facts(self) -> dict[str, str]:
        kill, overlay = self.kill, self._overlay
        assert overlay is not None
        shot, machine = overlay.audit, "an NPC" if (kill.killer or 0) >= MAX_SEATS else "a bot"
        if not kill.was_rewound:
            rewind = "none: " + ("their own shot" if kill.killer == kill.victim else "a slow shot")
        elif kill.ping_ms is None:
            rewind = "none: it sees the present"
        else:
            rewind = f"{shot.rewind_ms:.0f} ms, {overlay.gap:.2f} m" + (" (limited)" if shot.clamped else "")
        return {
            "Shooter's ping": f"none: {machine}" if kill.ping_ms is None else f"{kill.ping_ms} ms",
            "Rewind": rewind,
            "Near-miss sweep": "used" if shot.outcome == Outcome.NEAR_MISS else "not used",
        }

    def _deed(self, shot: Audit) -> str:
        part = _part_name(shot)
        whose = "your" if self._is_own else f"{self._victim}'s"
        if self.kill.cause == DeathCause.BLAST:
            return f"burst {np.linalg.norm(np.subtract(shot.end, shot.start)):.1f} m from {whose} {part}"
        return f"{'just missed' if shot.outcome == Outcome.NEAR_MISS else 'struck'} {whose} {part}"
