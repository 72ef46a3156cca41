"""Being hurt: where it came from, and who ended it."""

import math
from collections import deque

from game.client.frame import Scene
from game.core.vec import Vec3, length, vec
from game.sim.events import Event, EventKind, Mark
from game.sim.limits import NOBODY
from game.view.hud.bearings import bearing_of
from game.view.hud.birds import bird_name
from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.style import CREAM, DANGER, MUTED, NIGHT, SHIELD, faded, team_ink
from game.view.hud.widgets import LARGE, NORMAL, SMALL, name_of, panel, team_of

_POINTER_SECONDS = 1.4
_FLASH_SECONDS = 0.35


class Wounds:
    def __init__(self) -> None:
        self._blows: deque[tuple[float, Vec3]] = deque(maxlen=6)  # when, and the direction to the attacker
        self._killer, self._manner, self._killer_ink = "", "", CREAM

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if event.target != scene.slot:
            return
        if event.kind == EventKind.HIT:
            self._blows.append((now, -vec(event.direction)))
        elif event.kind == EventKind.SPAWN:
            self._killer = self._manner = ""
        elif event.kind == EventKind.KILL and event.marks & Mark.PECK:
            self._killer, self._manner, self._killer_ink = bird_name(event.shot), "A diving billiard bird", CREAM
        elif event.kind == EventKind.KILL and event.actor != NOBODY:
            self._killer = "yourself" if event.actor == scene.slot else name_of(scene, event.actor)
            self._killer_ink = team_ink(team_of(scene, event.actor))
            details = [scene.tuning.weapons.weapons[event.weapon].name]
            details += ["headshot"] if event.marks & Mark.HEADSHOT else []
            for root in scene.characters["root"][scene.characters["slot"] == event.actor]:
                details.append(f"{length(vec(root) - vec(event.position)):.0f} m")
            self._manner = "  ·  ".join(details)

    def draw_blows(self, canvas: Canvas, scene: Scene, now: float) -> None:
        while self._blows and now - self._blows[0][0] > _POINTER_SECONDS:
            self._blows.popleft()
        if self._blows and (flash := 1.0 - (now - self._blows[-1][0]) / _FLASH_SECONDS) > 0.0:
            canvas.vignette(faded(SHIELD if scene.hud.shield > 0.0 else DANGER, 0.5 * flash))
        x, y = canvas.width / 2, canvas.height / 2
        for moment, direction in self._blows:
            angle = bearing_of(scene.viewpoint, direction)
            colour = faded(DANGER, 1.6 * (1.0 - (now - moment) / _POINTER_SECONDS))
            canvas.ring(x, y, 130, 7, colour, 0.1, angle - math.tau * 0.05)
            canvas.arrow(x + 137 * math.sin(angle), y - 137 * math.cos(angle), 20, angle, colour)

    def draw_death(self, canvas: Canvas, seconds_left: float) -> None:
        x, y = canvas.width / 2, canvas.height - 200
        canvas.vignette(faded(NIGHT, 0.9))
        panel(canvas, x - 220, y, 440, 142)
        canvas.text(x, y + 24, "BROUGHT DOWN BY" if self._killer else "", SMALL, MUTED, CENTRE)
        killer = canvas.shortened(self._killer or "You are down", LARGE, 400)
        canvas.text(x, y + 52, killer, LARGE, self._killer_ink if self._killer else CREAM, CENTRE)
        canvas.text(x, y + 82, self._manner, SMALL, CREAM, CENTRE)
        canvas.text(x, y + 116, f"Back in {max(math.ceil(seconds_left), 1)}", NORMAL, MUTED, CENTRE)
