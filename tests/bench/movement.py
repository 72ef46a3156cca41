"""Traversal, collision, prediction and the camera, each judged by something that is not the game."""

import numpy as np

from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from tests.support.drills.movement_course import run_course
from tests.support.drills.movement_obstacles import expected_move, judge
from tests.support.drills.movement_roaming import film, roam


def run(quick):
    obstacles, ticks, frames, laps = (300, 15_000, 6_000, 1) if quick else (5_000, 1_000_000, 100_000, 10)
    trials = list(judge(obstacles))
    roamed, filmed = roam(ticks), film(frames)
    lan, bad = run_course("lan", laps), run_course("bad", 2 * laps)
    return {
        "traversal_correct": sum(complaint is None for _, _, complaint in trials) / len(trials),
        "inside_geometry": roamed["inside"],
        "corrections_lan": lan.corrections,
        "correction_p99_m_bad": float(np.percentile(bad.sizes, 99)),
        "camera_clipped_frames": filmed["clipped"],
        # What those figures were measured on.
        "obstacles": len(trials),
        "obstacles_to_refuse": sum(expected_move(case) == MoveKind.NONE for case, _, _ in trials),
        "ticks": roamed["ticks"],
        "ticks_at_prop": roamed["at_prop"],
        "ticks_in_arena": roamed["in_arena"],
        "ticks_traversing": roamed[MoveMode.TRAVERSE],
        "ticks_swinging": roamed[MoveMode.SWING],
        "ticks_sliding": roamed[MoveMode.SLIDE],
        "laps_lan": len(lan.laps),
        "whole_laps_lan": lan.whole_laps,
        "prediction_error_max_m_lan": float(lan.worst_prediction),
        "laps_bad": len(bad.laps),
        "whole_laps_bad": bad.whole_laps,
        "snapshots_bad": len(bad.sizes),
        "corrections_bad": bad.corrections,
        "correction_max_m_bad": float(max(bad.sizes)),
        "frames": filmed["frames"],
        "frames_near_geometry": filmed["near_world"],
    }
