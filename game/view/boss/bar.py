"""The boss on the HUD: its bar under the clock, its banners, its sign, and its lane on the map."""

import math
from collections.abc import Callable

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.core.vec import Vec3, unit
from game.sim.boss.sample import EIGHT, Stance, is_fighting
from game.sim.boss.seen import NAME, SeenBoss
from game.sim.limits import ticks
from game.tuning.npcs.boss import BossRules
from game.view.characters.birds import paint_of
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import (
    CREAM,
    CYAN,
    DANGER,
    GOLD,
    MUTED,
    NIGHT,
    OMEN,
    PANEL,
    TRACK,
    Colour,
    faded,
    team_ink,
)
from game.view.hud.drawing.widgets import MARGIN, SMALL, bar, name_of, team_of
from game.view.hud.layout import (
    COLUMN_RIGHT,
    COLUMN_WIDTH,
    GAP,
)

_HEIGHT, _WORDS_Y, _BALLS_Y = 68.0, 15.0, 42.0
_BALL, _PITCH, _PHASE_GAPS = 9.5, 27.5, 21.0
_LANE_STEPS = 36


def eight_sign(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.dot(x, y, radius + 1.5, OMEN)
    canvas.dot(x, y, radius, NIGHT)
    canvas.dot(x, y, radius * 0.62, CREAM)
    for rise in (-0.22, 0.22):
        canvas.ring(x, y + rise * radius, radius * 0.25, max(radius * 0.13, 1.0), NIGHT)


def boss_banner(scene: Scene, expedition: ExpeditionFrame) -> tuple[str, str, Colour] | None:
    """One comes before the fight and one after it. During it, the objective line says what to do."""
    boss, rules, is_crew = scene.boss, expedition.rules.boss, expedition.fuel is not None
    if boss and boss.stance == Stance.POTTED:
        victor = name_of(scene, boss.claimant)
        return f"{victor} potted the Eight Ball", "The way home is open" if is_crew else "Its crystals lie nearby", GOLD
    is_due = expedition.tick >= expedition.timeline.boss_hatches(rules) - ticks(rules.notice_seconds)
    if boss and boss.stance == Stance.ASLEEP and is_due:
        stake = "It bars the ship until it is potted" if is_crew else f"Whoever pots it wins {rules.prize.pot} cargo"
        return f"{NAME} stirs", stake, OMEN
    return None


def has_boss_bar(scene: Scene) -> bool:
    """It takes the place of the zones' badges, under the clock."""
    return scene.boss is not None and is_fighting(scene.boss.stance)


def draw_boss_bar(canvas: Canvas, scene: Scene, top: float) -> float:
    """Its health is its seven balls, grouped by phase, and then the eight. Under them is how near it is to a stun."""
    boss = scene.boss
    if boss is None or scene.expedition is None or not has_boss_bar(scene):
        return top
    rules, is_loose = scene.expedition.rules.boss, boss.stance == Stance.LOOSE
    canvas.stamp(_paint_balls, MARGIN, top, _groups(rules), boss.healths, boss.phase, is_loose)
    if is_loose and boss.claimant in scene.players:
        caption, ink = name_of(scene, boss.claimant), team_ink(team_of(scene, boss.claimant))
    elif is_loose or boss.stance == Stance.STUNNED:
        caption, ink = "Pot it" if is_loose else "Stunned", GOLD
    else:
        caption, ink = rules.phases[boss.phase].title, MUTED
    canvas.text(COLUMN_RIGHT - 12, top + _WORDS_Y, canvas.shortened(caption, SMALL, 130), SMALL, ink, RIGHT)
    colour = GOLD if is_loose or boss.stance == Stance.STUNNED else CYAN
    daze = 1.0 - boss.progress if is_loose else boss.daze
    bar(canvas, MARGIN + 14, top + _HEIGHT - 8, COLUMN_WIDTH - 28, 3, daze, colour)
    return top + _HEIGHT + GAP


def _groups(rules: BossRules) -> tuple[range, ...]:
    return tuple(map(rules.balls_of, range(len(rules.phases))))


def _paint_balls(
    canvas: Canvas, left: float, top: float, groups: tuple[range, ...], healths: tuple[float, ...], phase: int,
    is_loose: bool,
) -> None:  # fmt: skip
    canvas.box(left, top, COLUMN_WIDTH, _HEIGHT, PANEL, corner=12)
    canvas.text(left + 12, top + _WORDS_Y, NAME, SMALL, OMEN)
    gap = _PHASE_GAPS / len(groups)
    x, y = left + (COLUMN_WIDTH - _PITCH * (EIGHT - 1) - _PHASE_GAPS) / 2, top + _BALLS_Y
    for index, group in enumerate(groups):
        for number in group:
            health, strength = healths[number - 1], 1.0 if index == phase else 0.45
            canvas.ring(x, y, _BALL + 3, 2.2, TRACK)
            if health:
                canvas.ring(x, y, _BALL + 3, 2.2, faded(CREAM, strength), health)
                canvas.dot(x, y, _BALL - 0.5, faded(paint_of(number), strength))
                canvas.dot(x, y, 6.5, faded(CREAM, strength))
                canvas.text(x, y, str(number), 12, NIGHT, CENTRE)
            x += _PITCH
        x += gap
    canvas.stamp(eight_sign, x, y, _BALL + 1, opacity=1.0 if is_loose else 0.55)


def draw_lane_on_map(canvas: Canvas, point: Callable[[Vec3], tuple[float, float]], boss: SeenBoss, size: float) -> None:
    """`point` projects a place onto the map."""
    up, lane = unit(boss.centre), boss.lane
    steps = math.ceil(_LANE_STEPS * lane / math.tau)
    for turn in (lane * (step + 1) / steps for step in range(steps)):
        canvas.dot(*point(up * math.cos(turn) + boss.heading * math.sin(turn)), size * 0.22, DANGER)
    if boss.stance == Stance.LOOSE:
        canvas.ring(*point(boss.mark), size * 0.6, 2, GOLD)
