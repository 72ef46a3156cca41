"""The kill feed at the top right, and a toast under the crosshair for what the player scores."""

import math
from collections import deque
from string import ascii_uppercase
from typing import NamedTuple

from game.client.frame import Scene
from game.sim.events import Event, EventFlag, EventKind
from game.sim.limits import MAX_BIRDS, NOBODY
from game.sim.net_state import NPC_TEAM, is_npc
from game.view.effects.batch import Colour
from game.view.hud.birds import bird_name
from game.view.hud.damage_indicator import damage_source_of, manner_of
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, MUTED, VEIL, faded, team_ink
from game.view.hud.drawing.widgets import LARGE, MARGIN, SMALL, amount_text, archetype_of, name_of, pill, team_of
from game.view.render.palette import DROPPED_CARGO, VAULT

_LINE_SECONDS = 6.0
_TOAST_SECONDS = 2.2
_GAP = 7.0


class _Line(NamedTuple):
    born: float
    pieces: list[tuple[str, Colour]]
    own: bool  # the player had a part in it


class Feed:
    def __init__(self) -> None:
        self._lines: deque[_Line] = deque(maxlen=4)
        self._toast, self._toast_at = "", -math.inf

    def note(self, scene: Scene, event: Event, now: float) -> None:
        scoring = scene.tuning.match.scoring
        if event.kind == EventKind.KILL and (event.target in scene.players or event.actor == scene.slot):
            weapon = manner_of(scene, event)
            manner = (f"{weapon}, headshot", GOLD) if event.flags & EventFlag.HEADSHOT else (weapon, MUTED)
            pieces = [_killer_of(scene, event), manner] if event.actor != NOBODY else []
            is_credited = event.flags & EventFlag.SHOVED
            if event.flags & EventFlag.PECK and not is_credited:
                pieces = [(bird_name(event.shot), CREAM), ("pecked", MUTED)]
            elif (hazard := damage_source_of(event)) and not is_credited:
                pieces = [(hazard.name, DANGER), (hazard.verb, MUTED)]
            own = scene.slot in (event.actor, event.target)
            self._lines.append(_Line(now, [*pieces, _named(scene, event.target)], own))
            if event.actor == scene.slot != event.target:
                archetype = archetype_of(scene, event.target)
                bounty = f"  +{scene.tuning.species.rows[archetype].bounty}" if is_npc(archetype) else ""
                self._toast, self._toast_at = f"{name_of(scene, event.target)} is down{bounty}", now
        elif event.kind == EventKind.SPILL and event.target in scene.players:
            self._note_spill(scene, event, now)
        elif event.kind in (EventKind.BANK, EventKind.BOARD):
            self._note_deposit(scene, event, now)
        elif event.kind == EventKind.BIRD_KILL and event.actor == scene.slot:
            chain = min(event.chain, MAX_BIRDS)
            points = sum(map(scene.tuning.birds.cannon.points_for, range(1, chain + 1)))
            feat = f"Cannon of {chain}" if chain > 1 else f"{bird_name(event.target)} is potted"
            self._toast, self._toast_at = f"{feat}  +{points}", now
        elif event.kind == EventKind.CAPTURE and 0 <= event.target < len(scene.zones):
            zone = f"zone {ascii_uppercase[event.target]}"
            pieces = [_named(scene, event.actor), ("took", MUTED), (zone, CREAM)]
            self._lines.append(_Line(now, pieces, event.actor == scene.slot))
            if event.actor == scene.slot:
                self._toast, self._toast_at = f"You took {zone}  +{scoring.capture}", now

    def _note_spill(self, scene: Scene, event: Event, now: float) -> None:
        """Append the lost cargo to the line of the kill that caused it."""
        victim, loss = _named(scene, event.target), (f"\u2212{amount_text(event.cargo)}", DROPPED_CARGO)
        for line in self._lines:
            if line.born == now and line.pieces[-1] == victim:
                line.pieces.append(loss)
                return
        self._lines.append(_Line(now, [victim, loss], event.target == scene.slot))

    def _note_deposit(self, scene: Scene, event: Event, now: float) -> None:
        boarded, own, paid = event.kind == EventKind.BOARD, event.actor == scene.slot, event.cargo
        if paid:
            verb = ("boarded with", MUTED) if boarded else ("banked", MUTED)
            self._lines.append(_Line(now, [_named(scene, event.actor), verb, (amount_text(paid), VAULT)], own))
        if own:
            self._toast, self._toast_at = f"Banked  +{amount_text(paid)}" if paid else "Upgrades banked", now

    def draw(self, canvas: Canvas, top: float, now: float) -> None:
        while self._lines and now - self._lines[0].born > _LINE_SECONDS:
            self._lines.popleft()
        for row, line in enumerate(self._lines):
            opacity = min(2.0 * (_LINE_SECONDS - (now - line.born)), 1.0)
            y = top + 18 + 29 * row
            canvas.stamp(_paint_line, canvas.width - MARGIN, y, tuple(line.pieces), line.own, opacity=opacity)

    def draw_toast(self, canvas: Canvas, now: float) -> None:
        age = (now - self._toast_at) / _TOAST_SECONDS
        if age < 1.0:
            y = canvas.height / 2 + 118 + 14 * math.exp(-14 * age)
            pill(canvas, canvas.width / 2, y, self._toast, LARGE, faded(GOLD, 4.0 * (1.0 - age)))


def _paint_line(canvas: Canvas, right: float, y: float, whole: tuple[tuple[str, Colour], ...], own: bool) -> None:
    pieces = [(canvas.shortened(text, SMALL, 190 if ink in (GOLD, MUTED) else 120), ink) for text, ink in whole]
    width = sum(canvas.width_of(text, SMALL) + _GAP for text, _ in pieces) - _GAP
    x = right - 10 - width
    canvas.box(x - 10, y - 13, width + 20, 26, VEIL, corner=8)
    if own:
        canvas.box(x - 10, y - 13, width + 20, 26, GOLD, corner=8, outline=1.3)
    for text, ink in pieces:
        x += canvas.text(x, y, text, SMALL, ink) + _GAP


def _killer_of(scene: Scene, kill: Event) -> tuple[str, Colour]:
    if is_npc(kill.species):
        return scene.tuning.species.of(kill.species).title, team_ink(NPC_TEAM)
    return _named(scene, kill.actor)


def _named(scene: Scene, slot: int) -> tuple[str, Colour]:
    return name_of(scene, slot), team_ink(team_of(scene, slot))
