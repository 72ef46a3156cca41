"""Whole co-op expeditions by four normal bots, on the real server and the manual clock: see coop_play.py.

won_*                expeditions won, of those played. The idle crew plays on easy, and never fires.
danger_ratio         damage that a crew took for each of its minutes on the last planet, over the same on the first.
                     Both are of the expeditions that reached the last, at any difficulty, so each is its own baseline.
boss_seconds_median  from the boss's hatching to its end, in the fights that were won at any difficulty; 0 without any.
boss_agreement_bad   see boss.py.
*_error              one standard error. That of a share is Agresti and Coull's, which is not 0 after a clean sweep.

The idle crew is the control for the targets that ask for wins. The other controls change the tuning: planets that ask
nothing and do not escalate, where even the idle crew wins, and a boss that falls at once.

The quick run has the same keys, but its expeditions are too few and too short to judge by.
"""

import math
import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from game.sim.expedition.fate import Fate
from tests.bench import boss
from tests.bench.coop_play import Setup, play

_FIRST_SEED = 25_001  # tune on seeds below 1000
_EXPEDITIONS = {"normal": (0, 16), "easy": (100, 7), "hard": (200, 5), "idle": (300, 2)}  # seed offset, and count
_RESAMPLES = 2000

_NO_QUOTA = "[quota]\nper_minute = 0"
_FLAT = {"expedition": _NO_QUOTA, "danger": "last_planet = 1.0", "boss": "appears = false"}
_FRAIL_BOSS = {
    "boss": """
        hatches = 0.1
        ball_health = 0.1
        stun = { damage = 1.0 }
        pot = { distance = 6.0, push = 0.5, assist_degrees = 180.0 }
        [[phases]]
        title = "At once"
        balls = 7
        opens_with_lap = false
        moves = ["charge"]
        aim_seconds = 1.0
        speed = 19.0
        swerve_degrees = 0.0
        orbit_degrees = 35.0
    """
}


def run(quick):
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        drill = pool.submit(boss.run, quick)
        groups = _setups(quick, Path(folder))
        jobs = {name: [pool.submit(play, setup) for setup in setups] for name, setups in groups.items()}
        played = {name: [job.result() for job in group] for name, group in jobs.items()}
    measured = {}
    for name in ("easy", "normal", "hard", "idle"):
        measured[f"won_{name}"], measured[f"won_{name}_error"] = share_won(played[name])
        measured[f"expeditions_{name}"] = len(played[name])
    fought = played["easy"] + played["normal"] + played["hard"]
    whole = [visits for visits in fought if visits[-1].is_last]
    fights = [visits[-1].boss_seconds for visits in whole if visits[-1].boss_seconds]
    measured["danger_ratio"], measured["danger_ratio_error"] = with_error(danger_ratio, whole)
    measured["boss_seconds_median"], measured["boss_seconds_median_error"] = with_error(np.median, fights)
    measured |= {"last_planets": len(whole), "boss_fights_won": len(fights)}
    for fate in (Fate.NO_FUEL, Fate.NOBODY_ABOARD, Fate.BOSS_ALIVE):
        measured[f"lost_{fate.name.lower()}"] = sum(visits[-1].fate is fate for visits in fought)
    downs = sum(visit.downs for visits in fought for visit in visits)
    measured["revived_share"] = sum(visit.revives for visits in fought for visit in visits) / max(downs, 1)
    measured["control_won_idle"], _ = share_won(played["flat"])
    measured["control_danger_ratio"], _ = with_error(
        danger_ratio, [each for each in played["flat"] if each[-1].is_last]
    )
    ((frail,),) = played["frail"]
    measured["control_boss_seconds"] = frail.boss_seconds or 0.0
    return measured | drill.result()


def _setups(quick, folder):
    """The longest come first, so that both cores finish together."""
    short = {"planets": 2, "round_seconds": 60.0 if quick else 210.0}
    groups = {}
    for name, (offset, count) in _EXPEDITIONS.items():
        first, difficulty = _FIRST_SEED + offset, "easy" if name == "idle" else name
        seeds = range(first, first + (1 if quick else count))
        groups[name] = [Setup(difficulty, seed, name == "idle", **(short if quick else {})) for seed in seeds]
    flat = {"idle": True, "omens": False, "tuning": _tuning(folder / "flat", _FLAT), **short}
    groups["flat"] = [Setup("easy", _FIRST_SEED + 500 + number, **flat) for number in range(1 if quick else 3)]
    frail = {"planets": 1, "round_seconds": 75.0, "tuning": _tuning(folder / "frail", _FRAIL_BOSS)}
    groups["frail"] = [Setup("easy", _FIRST_SEED + 600, **frail)]
    return groups


def _tuning(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text, "utf-8")
    return folder


def share_won(expeditions):
    won, count = sum(visits[-1].fate is Fate.COMPLETED for visits in expeditions), len(expeditions)
    adjusted = (won + 2) / (count + 4)
    return won / count, math.sqrt(adjusted * (1.0 - adjusted) / (count + 4))


def danger_ratio(expeditions):
    first, last = (
        sum(visits[end].damage_taken for visits in expeditions) / sum(visits[end].minutes for visits in expeditions)
        for end in (0, -1)
    )
    return last / max(first, 1.0)


def with_error(statistic, samples):
    """The statistic, and its standard error by the bootstrap. Both are 0 without samples."""
    if not samples:
        return 0.0, 0.0
    draws = np.random.default_rng(0).integers(len(samples), size=(_RESAMPLES, len(samples)))
    return float(statistic(samples)), float(np.std([statistic([samples[index] for index in row]) for row in draws]))
