"""The objective line's part in the fight with the boss."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.core.vec import Vec3, dot, length, tangent, unit
from game.sim.boss.sample import Stance
from game.sim.boss.seen import SeenBoss, way_clear
from game.sim.limits import TICK

_AT_THE_FIGHT = 40.0  # metres from the boss
_AT_THE_NEST = 20.0  # its marker would lead whoever is nearer into its shell
_LINED_UP = 0.35  # a cosine: from further round, no shot sends it towards the pocket


def boss_warning(expedition: ExpeditionFrame, boss: SeenBoss, here: Vec3) -> str:
    """For a player whom its attack would reach."""
    if way_clear(boss, expedition.rules.boss, here, 0.5) is None:
        return ""
    if boss.stance == Stance.LEAPING:
        return "It will land here: sprint out of the red ring"
    is_lap = boss.stance in (Stance.WINDING, Stance.LAPPING)
    return "It is coming round the planet: get off its line" if is_lap else "It will charge: get off its line"


def boss_task(
    expedition: ExpeditionFrame, boss: SeenBoss, here: Vec3, distance: float, shoot: str
) -> tuple[str, Vec3 | None]:
    """What to do about it, if anything yet, and where. `distance` is over the surface, and `shoot` is the verb."""
    rules, stance = expedition.rules.boss, boss.stance
    if stance == Stance.ASLEEP:
        seconds = (expedition.timeline.boss_hatches(rules) - expedition.tick) * TICK
        if seconds > rules.notice_seconds:
            return "", None
        hatches = f"Eight Ball hatches in {max(math.ceil(seconds), 1)} s"
        if distance < _AT_THE_NEST:
            return f"Get ready: the {hatches}", None
        return f"The {hatches}, {distance:.0f} m away", boss.foot
    if stance > Stance.LOOSE:
        return "", None
    if stance in (Stance.WINDING, Stance.LAPPING):
        return "It is lapping the planet. Keep off the red line", boss.mark
    if distance > _AT_THE_FIGHT:
        verb = "Pot" if stance == Stance.LOOSE else "Fight"
        return f"{verb} the Eight Ball, {distance:.0f} m away", boss.foot
    if stance == Stance.LOOSE:
        behind = tangent(boss.centre - boss.mark, unit(boss.centre))
        if dot(tangent(here - boss.centre, unit(boss.centre)), behind) < _LINED_UP:
            return f"Get behind it, and {shoot.lower()} it into the pocket", None
        return f"{shoot} it into the pocket, {length(boss.mark - boss.foot):.0f} m to go", None
    if stance == Stance.STUNNED:
        return f"{shoot} the birds round the Eight Ball", None
    if stance == Stance.HATCHING:
        return "Get ready: the Eight Ball is hatching", None
    return f"{shoot} the Eight Ball until it is stunned", None
