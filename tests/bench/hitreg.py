"""Does a shot that hit on screen hit on the server? The real server and client, on the manual clock.

In the drills the weapons are the game's own, made to fire up to once a tick and never to reload, so that a
sample takes less time. Targets cannot die, the near-miss sweep is off, and frames come unevenly, 45 to 80 a
second. No shot is left out of an agreement figure: the causes only say why some were not confirmed.
The real fights change nothing of the game. A quick run has seeds of its own, to tune on.
"""

import multiprocessing
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from game.server.replication.view_validation import ClampReason
from game.sim.lag_compensation.options import RewindMode
from tests.bench import hitreg_fights
from tests.bench.hitreg_fights import LINKS
from tests.support.drills import hitreg_motion
from tests.support.drills.hitreg import FAULTS, after_hitches, at_slow_frames, drill, with_pushes_unpredicted
from tests.support.drills.hitreg_referee import CAUSES

_WEAPONS = {"rifle": 1000, "cone": 1000, "blade": 1000}  # seen hits on each link
_PRESENT = "teapot", "croquet"  # which are not rewound, so that they can be dodged
_HEADSHOTS = {"pose": RewindMode.POSE, "root_only": RewindMode.ROOT, "no_rewind": RewindMode.NONE}
_SLOW = {  # the drill, its seen hits, and the least and most frames a second
    "rifle_5": ("rifle", 400, (5, 5)),
    "rifle_8": ("rifle", 400, (8, 8)),
    "rifle_uneven": ("rifle", 400, (5, 10)),
    "cone_uneven": ("cone", 400, (5, 10)),
    "blade_uneven": ("blade", 300, (5, 10)),
}
_HITCHES = {"clicked_in_hitch": True, "held_through_hitch": False}


def run(quick):
    share, first_seed = (0.04, 900) if quick else (1.0, 0)
    seconds = 4.0 if quick else 30.0
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), multiprocessing.get_context("spawn")) as pool:
        jobs, fights = {}, hitreg_fights.submit(pool, quick, first_seed + 100)

        def submit(key, play, hits, **options):
            jobs[key] = pool.submit(play, hits=round(hits * share), seed=first_seed + len(jobs), **options)

        def shoot(key, name, link, hits, **options):
            submit(key, drill, hits, name=name, link=link, **options)

        for link in reversed(LINKS):
            for weapon, hits in _WEAPONS.items():
                shoot((weapon, link), weapon, link, hits)
            shoot(("full_lobby", link), "full_lobby", link, 1000)
            for weapon in _PRESENT:
                shoot((weapon, link), weapon, link, 200)
        shoot("contact", "contact", "bad", 1000)
        for name, mode in _HEADSHOTS.items():
            shoot(("head", name), "head", "bad", 600 if mode == RewindMode.POSE else 300, rewind=mode)
        for name, options in FAULTS.items():
            shoot(name, "rifle", "bad", 300, **options)
        submit("unpredicted", with_pushes_unpredicted, 300, link="bad")
        for key, (name, hits, rates) in _SLOW.items():
            submit(key, at_slow_frames, hits, name=name, link="lan", rates=rates)
        for key, clicks in _HITCHES.items():
            submit(key, after_hitches, 200, link="lan", clicks=clicks)
        for link in LINKS[1:]:
            submit(("slow", link), at_slow_frames, 400, name="rifle", link=link, rates=(5, 10))
        submit("slow_capped", at_slow_frames, 200, name="rifle", link="lan", rates=(5, 5), max_age_seconds=0.2)
        jobs["ghost"] = pool.submit(hitreg_motion.ghost_errors, seconds)
        jobs["arc"] = pool.submit(hitreg_motion.arc_errors, seconds)
        jobs["straight"] = pool.submit(hitreg_motion.arc_errors, seconds, max_acceleration=0.0)
        jobs["walls"] = pool.submit(hitreg_motion.roots_inside_geometry, seconds)
        jobs["no_walls"] = pool.submit(hitreg_motion.roots_inside_geometry, seconds / 2, collision_response=False)
        jobs["led"] = pool.submit(hitreg_motion.jerkiness, seconds / 2)
        jobs["unled"] = pool.submit(hitreg_motion.jerkiness, seconds / 2, lead_seconds=0.0)
        results = {key: job.result() for key, job in jobs.items()}
        measured = _hit_measured(results) | _slow_measured(results) | hitreg_fights.measured(fights)
    return {key: float(value) for key, value in (measured | _motion_measured(results)).items()}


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
        measured |= {f"{weapon}_agreement_{link}": results[weapon, link].agreement for weapon in (*_WEAPONS, *_PRESENT)}
        crowded = results["full_lobby", link]
        measured[f"full_lobby_agreement_{link}"] = crowded.agreement
        measured[f"full_lobby_phantom_{link}"] = crowded.phantoms / max(crowded.misses, 1)
        measured[f"full_lobby_share_in_snapshot_{link}"] = np.mean(crowded.shares_in_snapshot)
        causes = sum((tally.causes + tally.phantom_causes for tally in scores[link]), Counter())
        clamps = sum((tally.clamps for tally in scores[link]), Counter())
        measured |= {f"{cause}_{link}": causes[cause] for cause in CAUSES}
        measured[f"share_of_commands_late_{link}"] = clamps[ClampReason.STARVED] / clamps.total()
        measured[f"share_of_views_clamped_{link}"] = (
            1 - (clamps[ClampReason.NONE] + clamps[ClampReason.STARVED]) / clamps.total()
        )
    measured["blade_agreement_contact"] = results["contact"].agreement
    measured["blade_agreement_contact_unpredicted"] = results["unpredicted"].agreement
    return measured | {f"rifle_agreement_bad_{name}": results[name].agreement for name in FAULTS}


def _slow_measured(results):
    measured = {f"slow_agreement_{key}": results[key].agreement for key in (*_SLOW, *_HITCHES)}
    measured["agreement_slow_frames"] = min(measured.values())
    measured["agreement_slow_frames_capped"] = results["slow_capped"].agreement
    return measured | {f"agreement_slow_frames_{link}": results["slow", link].agreement for link in LINKS[1:]}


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
