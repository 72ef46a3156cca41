"""Does a shot that hit on screen hit on the server? The real server and client, on the manual clock.

The weapons are the game's own, made to fire up to once a tick and never to reload, so that a sample takes
less time. Targets cannot die, the near-miss sweep is off, and frames come unevenly, 45 to 80 a second.
No shot is left out of an agreement figure: the causes only say why some were not confirmed.
Being pushed by another character is a drill of its own, `jostled`, and is reported apart.
"""

import multiprocessing
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from game.server.replication.view_validation import ClampReason
from game.sim.lag_compensation.options import RewindMode
from tests.support.drills import hitreg_motion
from tests.support.drills.hitreg import FAULTS, drill
from tests.support.drills.hitreg_trial import CAUSES

LINKS = ("lan", "average", "bad")
_WEAPONS = {"rifle": 1000, "cone": 1000, "blade": 1000}  # seen hits on each link
_HEADSHOTS = {"pose": RewindMode.POSE, "root_only": RewindMode.ROOT, "no_rewind": RewindMode.NONE}


def run(quick):
    share = 0.07 if quick else 1.0
    seconds = 5.0 if quick else 30.0
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), multiprocessing.get_context("spawn")) as pool:
        jobs = {}

        def shoot(key, name, link, hits, **options):
            jobs[key] = pool.submit(drill, name, link, round(hits * share), seed=len(jobs), **options)

        for link in reversed(LINKS):
            for weapon, hits in _WEAPONS.items():
                shoot((weapon, link), weapon, link, hits)
            shoot(("full_lobby", link), "full_lobby", link, 1000)
            shoot(("teapot", link), "teapot", link, 200)
        shoot("jostled", "jostled", "bad", 300)
        for name, mode in _HEADSHOTS.items():
            shoot(("head", name), "head", "bad", 600 if mode == RewindMode.POSE else 300, rewind=mode)
        for name, options in FAULTS.items():
            shoot(name, "rifle", "bad", 300, **options)
        jobs["ghost"] = pool.submit(hitreg_motion.ghost_errors, seconds)
        jobs["arc"] = pool.submit(hitreg_motion.arc_errors, seconds)
        jobs["straight"] = pool.submit(hitreg_motion.arc_errors, seconds, max_acceleration=0.0)
        jobs["walls"] = pool.submit(hitreg_motion.roots_inside_geometry, seconds)
        jobs["no_walls"] = pool.submit(hitreg_motion.roots_inside_geometry, seconds / 2, collision_response=False)
        jobs["led"] = pool.submit(hitreg_motion.jerkiness, seconds / 2)
        jobs["unled"] = pool.submit(hitreg_motion.jerkiness, seconds / 2, lead_seconds=0.0)
        results = {key: job.result() for key, job in jobs.items()}
    return {key: float(value) for key, value in (_hit_measured(results) | _motion_measured(results)).items()}


def _hit_measured(results):
    scores = {link: [results[weapon, link] for weapon in _WEAPONS] for link in LINKS}
    measured = {f"agreement_{link}": min(tally.agreement for tally in scores[link]) for link in LINKS}
    for link in LINKS:
        measured[f"phantom_{link}"] = max(tally.phantoms / max(tally.misses, 1) for tally in scores[link])
    for name in _HEADSHOTS:
        measured[f"headshots_{name}"] = results["head", name].heads_confirmed / results["head", name].heads_seen
    for link in LINKS:
        measured[f"seen_hits_{link}"] = sum(tally.seen for tally in scores[link])
        measured[f"seen_misses_{link}"] = sum(tally.misses for tally in scores[link])
        measured |= {f"{weapon}_agreement_{link}": results[weapon, link].agreement for weapon in (*_WEAPONS, "teapot")}
        crowded = results["full_lobby", link]
        measured[f"full_lobby_agreement_{link}"] = crowded.agreement
        measured[f"full_lobby_phantom_{link}"] = crowded.phantoms / max(crowded.misses, 1)
        measured[f"full_lobby_share_in_snapshot_{link}"] = np.mean(crowded.shares_in_snapshot)
        causes, clamps = (sum((getattr(t, name) for t in scores[link]), Counter()) for name in ("causes", "clamps"))
        measured |= {f"{cause}_{link}": causes[cause] for cause in CAUSES}
        measured[f"share_of_commands_late_{link}"] = clamps[ClampReason.STARVED] / clamps.total()
        measured[f"share_of_views_clamped_{link}"] = (
            1 - (clamps[ClampReason.NONE] + clamps[ClampReason.STARVED]) / clamps.total()
        )
    measured["jostled_blade_agreement_bad"] = results["jostled"].agreement
    return measured | {f"rifle_agreement_bad_{name}": results[name].agreement for name in FAULTS}


def _motion_measured(results):
    return {
        "ghost_error_p95_m": np.quantile(results["ghost"], 0.95),
        "arc_error_ratio": results["arc"].mean() / results["straight"].mean(),
        "arc_error_m": results["arc"].mean(),
        "frames_inside_geometry": results["walls"][0],
        "frames_extrapolated": results["walls"][1],
        "frames_inside_geometry_without_response": results["no_walls"][0],
        "frames_extrapolated_without_response": results["no_walls"][1],
        "lead_jerk_ratio_bad": results["led"] / results["unled"],
    }
