"""Damage feedback: the direction of each hit, the screen flash and the death panel."""

import math
from collections import deque
from typing import NamedTuple

from game.client.expedition.footing import Footing, footing_at
from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.core.vec import Vec3, length, vec
from game.sim.boss.seen import NAME
from game.sim.combat.damage import did_damage
from game.sim.events import Event, EventFlag, EventKind
from game.sim.limits import NOBODY
from game.view.characters.weapon_visuals import weapon_of
from game.view.hud.drawing.canvas import RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, MUTED, NIGHT, SHIELD, faded, team_ink
from game.view.hud.drawing.widgets import NORMAL, SMALL, amount_text, key_hints, name_of, panel, team_of
from game.view.hud.layout import (
    GAP,
)
from game.view.hud.sight.birds import bird_name
from game.view.hud.sight.markers import bearing_of
from game.view.render.palette import DROPPED_CARGO
from game.view.render.throttle import Throttle

_POINTER_SECONDS = 1.4
_FLASH_SECONDS = 0.35
_CARD_WIDTH, _NAME_SIZE = 440.0, 22
_SCORCH = (0.4, 0.0, 0.05, 0.85)


class DamageSource(NamedTuple):
    name: str
    verb: str
    advice: str


_HAZARDS = {
    EventFlag.METEOR: DamageSource("A meteor", "struck", "A red ring shows where the next will land"),
    EventFlag.COLLAPSE: DamageSource("The core", "swallowed", "If you fall, fire the cable at the cliff"),
    EventFlag.CRUSH: DamageSource(NAME, "flattened", "Its red line or ring shows where it will strike"),
    EventFlag.BURN: DamageSource("The heat", "took", "Keep out of lava and hot tea"),
}


def damage_source_of(event: Event) -> DamageSource | None:
    """The environmental hazard that dealt a hit, if any."""
    return next((hazard for flag, hazard in _HAZARDS.items() if event.flags & flag), None)


def manner_of(scene: Scene, kill: Event) -> str:
    """What the actor of a kill did it with."""
    if kill.flags & EventFlag.SHOVED:
        return "Felled bird" if kill.flags & EventFlag.PECK else "Shove"
    return scene.tuning.species.of(kill.species).attack or weapon_of(scene.tuning, kill.weapon).name


class DamageIndicator:
    def __init__(self) -> None:
        self._hits: deque[tuple[float, Vec3 | None]] = deque(maxlen=6)  # when, and the way to the attacker, if any
        self._killer, self._details, self._killer_ink = "", "", CREAM
        self._cargo_lost = 0
        self._footing, self._throttle = Footing(), Throttle(15)

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if event.target != scene.slot:
            return
        if did_damage(event):
            self._hits.append((now, None if event.flags & EventFlag.BURN else -vec(event.direction)))
        elif event.kind == EventKind.SPILL:
            self._cargo_lost = event.cargo
        elif event.kind == EventKind.SPAWN:
            self._killer = self._details = ""
            self._cargo_lost = 0
        elif event.kind == EventKind.KILL and event.flags & EventFlag.BLED:
            self._killer, self._details, self._killer_ink = "Your wounds", "No mate reached you in time", DANGER
        elif event.kind == EventKind.KILL and event.flags & EventFlag.SHOVED:
            self._killer, self._killer_ink = name_of(scene, event.actor), team_ink(team_of(scene, event.actor))
            hazard = damage_source_of(event)
            self._details = manner_of(scene, event) + (f"  ·  {hazard.advice}" if hazard else "")
        elif event.kind == EventKind.KILL and (hazard := damage_source_of(event)):
            self._killer, self._details, self._killer_ink = hazard.name, hazard.advice, DANGER
        elif event.kind == EventKind.KILL and event.flags & EventFlag.PECK:
            self._killer, self._details, self._killer_ink = bird_name(event.shot), "A diving billiard bird", CREAM
        elif event.kind == EventKind.KILL and event.actor != NOBODY:
            self._killer = "yourself" if event.actor == scene.slot else name_of(scene, event.actor)
            self._killer_ink = team_ink(team_of(scene, event.actor))
            details = [manner_of(scene, event)]
            details += ["headshot"] if event.flags & EventFlag.HEADSHOT else []
            for root in scene.characters["root"][scene.characters["slot"] == event.actor]:
                details.append(f"{length(vec(root) - vec(event.position)):.0f} m")
            self._details = "  ·  ".join(details)

    def draw_hits(self, canvas: Canvas, scene: Scene, flashes: float, now: float) -> None:
        if self._throttle.is_due(now):
            self._footing = footing_at(scene, whereabouts(scene))
        if heat := max(0.5 * self._footing.warning, min(2.0 * self._footing.depth, 1.0)):
            canvas.vignette(faded(_SCORCH, heat))
        while self._hits and now - self._hits[0][0] > _POINTER_SECONDS:
            self._hits.popleft()
        if self._hits and (flash := 1.0 - (now - self._hits[-1][0]) / _FLASH_SECONDS) > 0.0:
            canvas.vignette(faded(SHIELD if scene.hud.shield > 0.0 else DANGER, 0.5 * flash * flashes))
        x, y = canvas.width / 2, canvas.height / 2
        for hit_at, direction in self._hits:
            if direction is None:
                continue
            angle = bearing_of(scene.viewpoint, direction)
            colour = faded(DANGER, 1.6 * (1.0 - (now - hit_at) / _POINTER_SECONDS))
            canvas.ring(x, y, 130, 7, colour, 0.1, angle - math.tau * 0.05)
            canvas.arrow(x + 137 * math.sin(angle), y - 137 * math.cos(angle), 20, angle, colour)

    def draw_death(
        self, canvas: Canvas, scene: Scene, seconds_left: float, keys: list[tuple[str, str]], bottom: float
    ) -> float:
        """A card of the foot, with the `keys` that a dead player can use."""
        expedition = scene.expedition
        lines = [(self._details, CREAM)] if self._details else []
        if self._cargo_lost:
            kept = f" and kept {expedition.cargo}" if expedition and expedition.cargo else ""
            lines.append((f"You dropped {amount_text(self._cargo_lost)} cargo{kept}", DROPPED_CARGO))
        if expedition and expedition.rules.expedition.cargo.mending:
            lines.append(("Crystals mend your wounds", MUTED))
        height = 54 + 21 * len(lines) + 40 * bool(keys)
        x, y, half = canvas.width / 2, bottom - height, _CARD_WIDTH / 2 - 16
        canvas.vignette(faded(NIGHT, 0.9))
        panel(canvas, x - _CARD_WIDTH / 2, y, _CARD_WIDTH, height)
        taken = canvas.text(x + half, y + 27, f"Back in {max(math.ceil(seconds_left), 1)}", NORMAL, MUTED, RIGHT)
        left = x - half + (canvas.text(x - half, y + 27, "FELLED BY", SMALL, MUTED) + 10 if self._killer else 0)
        killer = canvas.shortened(self._killer or "You have fallen", _NAME_SIZE, x + half - taken - left - 10)
        canvas.text(left, y + 26, killer, _NAME_SIZE, self._killer_ink if self._killer else CREAM)
        for row, (line, ink) in enumerate(lines):
            canvas.text(x - half, y + 55 + 21 * row, line, canvas.fitted(line, SMALL, 2 * half), ink)
        if keys:
            key_hints(canvas, x, bottom - 26, keys)
        return y - GAP
