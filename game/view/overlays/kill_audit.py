"""The shot audit of a kill, for the death screen and for replays."""

import numpy as np

from game.client.frame import Scene
from game.client.prediction.controls import Control
from game.core.vec import Vec3, unit
from game.protocol.messages import Audit, DeathCause, KillAudit, Outcome
from game.sim.limits import MAX_SEATS
from game.tuning.skeleton import Part
from game.view.characters.weapon_visuals import weapon_of
from game.view.effects.immediate_draw import GLOW, PEN, ImmediateDraw
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, MUTED, ORANGE, SHEET, WHITE, faded
from game.view.hud.drawing.widgets import LARGE, SMALL, name_of, panel
from game.view.input.bindings import Labels
from game.view.overlays.audit import VERDICTS, WIDTH, AuditOverlay
from game.view.overlays.capsules import Capsules

_CLOSE_UP_HEIGHT, _LINE = 132.0, 20.0
_ROOM = WIDTH - 32

_HAZARDS = {
    DeathCause.PECK: ("A diving bird", "It flew into {whom}."),
    DeathCause.METEOR: ("A meteor", "It landed within reach of {whom}."),
    DeathCause.COLLAPSE: ("The collapse", "The ground burned under {whom}."),
}
_NO_SHOT = "Nobody fired, so nothing was rewound: the server judges perils in its own present."
_VERDICTS = {DeathCause.BLAST: "Blast", DeathCause.BLADE: "Cut", DeathCause.CONE: "In the cone"}
_PATH_LABELS = {
    DeathCause.BLAST: "The shot's path, and its blast",
    DeathCause.BLADE: "Where the blade struck",
    DeathCause.CONE: "The middle of the cone",
}


class KillOverlay:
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
        top = bottom - (_CLOSE_UP_HEIGHT + 6 * _LINE + 22 if overlay else 8)  # of the close-up
        y = top - 68 - _LINE * len(story)
        panel(canvas, x, y, WIDTH, bottom - y, "How did that hit me?" if self._is_own else "Shot audit", SHEET)
        canvas.text(x + WIDTH - 16, y + 21, f"{labels[Control.TOGGLE_AUDIT]} closes", SMALL, faded(MUTED, 0.7), RIGHT)
        canvas.text(x + 16, y + 48, self.verdict(), LARGE, VERDICTS[kill.shot.outcome][1] if kill.shot else DANGER)
        for row, line in enumerate(story):
            canvas.text(x + 16, y + 73 + _LINE * row, line, SMALL)
        if overlay is None:
            return
        overlay.draw_close_up(canvas, x, top, _CLOSE_UP_HEIGHT)
        y = top + _CLOSE_UP_HEIGHT + 16
        for row, (name, value) in enumerate(self.facts().items()):
            canvas.text(x + 16, y + _LINE * row, name, SMALL, MUTED)
            canvas.text(x + WIDTH - 16, y + _LINE * row, value, SMALL, CREAM, RIGHT)
        seen = "As the server believed the shooter" if overlay.audit.clamped else "As the shooter saw it"
        had = "As the server had it" + (": the same" if overlay.audit.rewound == overlay.audit.present else "")
        path_label = _PATH_LABELS.get(kill.cause, "The bullet's path")
        overlay.draw_legend(canvas, x, y + 3 * _LINE + 6, seen, had, path_label)

    def verdict(self) -> str:
        if self.kill.shot is None:
            return _HAZARDS[self.kill.cause][0] if self.kill.cause in _HAZARDS else "No shot"
        return _VERDICTS.get(self.kill.cause) or VERDICTS[self.kill.shot.outcome][0]

    def story(self) -> str:
        kill, shot = self.kill, self.kill.shot
        if shot is None:
            return f"{_HAZARDS.get(kill.cause, ('', ''))[1].format(whom=self._victim)} {_NO_SHOT}"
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
        part = Part(shot.part).name.lower().replace("_", " ")
        whose = "your" if self._is_own else f"{self._victim}'s"
        if self.kill.cause == DeathCause.BLAST:
            return f"burst {np.linalg.norm(np.subtract(shot.end, shot.start)):.1f} m from {whose} {part}"
        return f"{'just missed' if shot.outcome == Outcome.NEAR_MISS else 'struck'} {whose} {part}"
