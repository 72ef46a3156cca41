"""Has each weapon a role? It has one if it kills fastest in at least one ordinary situation.

tests/support/drills/weapon_duels.py describes the shooter. A quick run has seeds of its own, to tune on. The control
gives the cone gun a range and a damage that should leave the others nothing to do.
"""

import math
import statistics

from msgspec.structs import replace

from game.tuning.weapons import Cone, Falloff, WeaponModel, WeaponTable
from tests.support.drills.weapon_duels import Duel, Situation
from tests.support.scenes import TUNING

_STRAFE, _MARCH = 4.5, 4.0  # metres a second: a rival who is aiming, and a creature
_WALL = (-4, 4), (15.5, 16), (0, 1.9)

SITUATIONS = {
    # Range: a rival strafes.
    "point_blank": Situation("player", [(0, 4)], "strafes", _STRAFE),
    "across_a_zone": Situation("player", [(0, 13)], "strafes", _STRAFE),
    "across_a_gap": Situation("player", [(0, 13)], "strafes", _STRAFE, across_a_gap=True),
    "at_the_horizon": Situation("droid", [(0, 26)], "strafes", 1.5, across_a_gap=True),
    # Cover.
    "behind_a_wall": Situation("grunt", [(0, 18)], "comes", 0.0, wall=_WALL),
    "dug_in_over_a_gap": Situation("grunt", [(0, 18)], "comes", 0.0, across_a_gap=True, wall=_WALL),
    # Crowds.
    "huddle": Situation("grunt", [(-1.5, 14), (1.5, 14), (0, 15.5)], "strafes", 1.5),
    "single_file": Situation("grunt", [(0, 14), (0, 17), (0, 20), (0, 23)], "comes", _MARCH),
    "surrounded": Situation("grunt", [(-1.3, 1.2), (0, 1.8), (1.3, 1.2)], "comes", _MARCH),
    # Speed.
    "sprinting_past": Situation("player", [(0, 10)], "circles", 11.0, across_a_gap=True),
    "running_away": Situation("player", [(0, 10)], "flees", 11.0),
    "off_the_cable": Situation("droid", [(0, 12)], "comes", 0.0, running_start=22.0),
}

_REPORT_SEED = 21_001


def measure(tuning, seeds, weapons=None):
    """{situation: {model: (mean, standard error)}}, in seconds."""
    table = {}
    for name, situation in SITUATIONS.items():
        duel, table[name] = Duel(situation, tuning), {}
        for number in weapons or range(len(tuning.weapons.weapons)):
            times = [duel.seconds_to_kill(number, seed) for seed in seeds]
            error = statistics.stdev(times) / math.sqrt(len(times)) if len(times) > 1 else 0.0
            table[name][tuning.weapons.weapons[number].model.name.lower()] = statistics.fmean(times), error
    return table


def with_a_role(table, errors=0.0):
    """The weapons that are fastest somewhere, by more than so many standard errors of the difference."""
    winners = set()
    for row in table.values():
        (best, (mean, error)), *others = sorted(row.items(), key=lambda item: item[1])
        if all(later - mean > errors * math.hypot(error, its_error) for _, (later, its_error) in others):
            winners.add(best)
    return winners


def _with_a_tyrant(table, seeds):
    weapons = list(TUNING.weapons.weapons)
    number = [weapon.model for weapon in weapons].index(WeaponModel.CONE)
    bullet = replace(weapons[number].bullet, damage=200.0, seconds=0.4, falloff=Falloff(), cone=Cone(12.0, 0.8))
    weapons[number] = replace(weapons[number], bullet=bullet)
    tyrant = measure(replace(TUNING, weapons=WeaponTable(weapons)), seeds, [number])
    return {name: row | tyrant[name] for name, row in table.items()}


def run(quick):
    seeds = range(1, 3) if quick else range(_REPORT_SEED, _REPORT_SEED + 20)
    table = measure(TUNING, seeds)
    measured = {
        "weapons_with_a_role": len(with_a_role(table)),
        "weapons_with_a_clear_role": len(with_a_role(table, errors=2.0)),
        "weapons_with_a_role_control": len(with_a_role(_with_a_tyrant(table, seeds[: max(len(seeds) // 5, 1)]))),
    }
    for name, row in table.items():
        for model, (mean, error) in row.items():
            measured |= {f"kill_s_{name}_{model}": mean, f"kill_s_{name}_{model}_se": error}
    return {key: float(value) for key, value in measured.items()}
