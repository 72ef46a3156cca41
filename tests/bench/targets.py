"""What each benchmark's figures must be, and the judging of a run. docs/benchmarks.md explains the figures."""

import operator
from enum import Enum
from typing import NamedTuple

P_KEY = "openarena_ms_24_bots"
_RELATIONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}


class Target(NamedTuple):
    key: str
    relation: str
    limit: float
    in_p: bool = False  # the limit is a multiple of the same run's figure for OpenArena

    def __str__(self):
        return f"{self.key} {self.relation} {self.limit:g}{' P' if self.in_p else ''}"


class Verdict(Enum):
    MET = "met"
    MISSED = "MISSED"
    NOT_JUDGED = "NOT JUDGED"


def _between(key, least, most):
    return Target(key, "at least", least), Target(key, "at most", most)


TARGETS = {
    "server": [
        Target("cpu_ms_24_bots", "at most", 0.75, in_p=True),
        Target("cpu_ms_32_clients", "at most", 2.5, in_p=True),
        Target("tick_ms_p99_32_clients", "at most", 7, in_p=True),
        Target("cpu_ms_128_clients", "at most", 6, in_p=True),
        Target("late_share_128_clients", "under", 0.01),
        Target("down_kb_s_players_only", "at most", 8),
        Target("down_kb_s_full", "at most", 13),
        Target("down_kb_s_finale", "at most", 45),
        Target("brawl_ms_worst_second", "under", 1000 / 60),
        Target("rss_mb", "at most", 400),
        Target("rss_mb_travel", "at most", 450),
        Target("rss_mb_long_expedition", "at most", 450),
        Target("rss_mb_growth", "at most", 20),
        Target("warm_start_s", "at most", 2),
    ],
    "client": [
        Target("cpu_ms_32", "at most", 4, in_p=True),
        Target("cpu_ms_32_144hz", "at most", 2.5, in_p=True),
        Target("still_share_144hz", "at most", 0.01),
        Target("control_still_share_144hz", "at least", 0.5),
        Target("cpu_ms_32_p99", "at most", 8, in_p=True),
        Target("cpu_ms_16_more", "at most", 0.7, in_p=True),
        Target("longest_frame_ms", "at most", 40, in_p=True),
        Target("culling_gain", "at least", 2),
        Target("draw_calls", "at most", 60),
        Target("software_cpu_ms_720p", "at most", 60, in_p=True),
    ],
    "replay": [
        Target("seek_ms_p95", "at most", 200),
        Target("mb_per_minute", "at most", 6),
        Target("position_error_max_m", "at most", 0.02),
        Target("director_action_share", "at least", 0.8),
    ],
    "flight": [
        Target("frame_gap_ms_max", "at most", 100),
        Target("loading_frames", "at most", 0),
        Target("lift_off_s_max", "at most", 1),
        Target("control_frame_gap_ms_max", "at least", 100),
    ],
    "soak": [
        Target("game_minutes", "at least", 120),
        Target("errors", "at most", 0),
        Target("leaked_seats", "at most", 0),
        Target("memory_growth_mb", "at most", 20),
    ],
    "movement": [
        Target("traversal_correct", "at least", 0.995),
        Target("inside_geometry", "at most", 0),
        Target("corrections_lan", "at most", 0),
        Target("correction_p99_m_bad", "at most", 0.05),
        Target("camera_clipped_frames", "at most", 0),
    ],
    "terrain": [
        Target("biomes", "at least", 6),
        Target("shared_props_max", "at most", 0.3),
        Target("ground_gone_share", "at least", 0.85),
        Target("corrections_lan", "at most", 0),
        Target("agreement_bad", "at least", 0.999),
        Target("inside_geometry", "at most", 0),
        Target("stranded_sites", "at most", 0),
        Target("unforced_falls", "at most", 0.3),
        Target("unforced_falls_highest_biome", "at most", 0.3),
        Target("control_stranded_sites", "at least", 1),
        Target("control_unforced_falls", "at least", 0.31),
        Target("control_shared_props", "at least", 0.31),
        Target("control_ground_gone_share", "under", 0.85),
        Target("control_corrections_lan", "at least", 1),
        Target("control_agreement_bad", "under", 0.999),
        Target("control_inside_geometry", "at least", 1),
    ],
    "visibility": [
        Target("withheld_share_lan", "at least", 0.8),
        Target("missing_frames_lan", "at most", 0),
        Target("missing_frames_bad", "at most", 0),
        Target("control_withheld_share", "under", 0.8),
        Target("control_missing_frames", "at least", 1),
    ],
    "hitreg": [
        Target("agreement_lan", "at least", 0.999),
        Target("agreement_average", "at least", 0.999),
        Target("agreement_bad", "at least", 0.999),
        Target("full_lobby_agreement_lan", "at least", 0.999),
        Target("full_lobby_agreement_average", "at least", 0.999),
        Target("full_lobby_agreement_bad", "at least", 0.99),
        Target("agreement_slow_frames", "at least", 0.99),
        Target("agreement_slow_frames_capped", "under", 0.9),
        Target("blade_agreement_contact", "at least", 0.99),
        Target("blade_agreement_contact_unpredicted", "under", 0.99),
        *(Target(f"fight_agreement_{link}", "at least", 0.99) for link in ("lan", "average", "bad")),
        Target("false_marker_share", "at most", 0.03),
        Target("false_marker_share_predicted", "at least", 0.1),
        Target("unmarked_damage_share", "at most", 0.01),
        Target("teapot_bursts", "at least", 100),
        Target("teapot_bursts_not_shown_once", "at most", 0),
        Target("teapot_burst_error_m", "at most", 0.05),
        Target("teapot_jump_m", "at most", 1),
        Target("teapot_strayed_share", "at most", 0.03),
        Target("phantom_bad", "at most", 0.005),
        Target("headshots_pose", "at least", 0.99),
        Target("headshots_root_only", "under", 0.7),
        Target("headshots_no_rewind", "under", 0.3),
        Target("ghost_error_p95_m", "at most", 0.3),
        Target("arc_error_ratio", "at most", 0.5),
        Target("frames_inside_geometry", "at most", 0),
    ],
    "ai": [
        Target("arrival", "at least", 0.99),
        Target("longest_stuck_s", "at most", 5),
        Target("cover_share", "at least", 0.8),
        Target("flank_share", "at least", 0.7),
        Target("hard_beats_easy", "at least", 0.85),
        Target("arrival_lowest_biome", "at least", 0.99),
        Target("cover_share_lowest_biome", "at least", 0.8),
        Target("flank_share_lowest_biome", "at least", 0.7),
        Target("hard_beats_easy_lowest_biome", "at least", 0.85),
        Target("regroup_p95_s", "at most", 6),
        Target("bird_bytes_per_s", "at most", 40),
        Target("bird_error_p95_m", "at most", 0.5),
        Target("bird_agreement_bad", "at least", 0.99),
    ],
    "rounds": [
        *_between("boarded_share", 0.6, 0.85),
        *_between("banked_share", 0.5, 0.75),
        Target("quiet_gap_p95_s", "at most", 25),
        Target("boarded_share_lowest_biome", "at least", 0.6),
        Target("boarded_share_highest_biome", "at most", 0.85),
        Target("banked_share_lowest_biome", "at least", 0.5),
        Target("banked_share_highest_biome", "at most", 0.75),
        Target("quiet_gap_p95_s_highest_biome", "at most", 25),
        Target("unreachable_sites", "at most", 0),
        Target("ledger_error", "at most", 0),
        Target("full_build_planets", "at least", 10),
        Target("crown_won_share", "at least", 0.75),
        *_between("greed_ratio", 0.75, 1 / 0.75),
        *_between("wait_wins_share", 0.25, 0.75),
        Target("hide_ratio", "under", 1),
    ],
    "balance": [
        Target("best_single_win_share", "at most", 0.3),
        Target("objective_score_ratio", "at least", 0.9),
        Target("weapons_with_a_role", "at least", 6),
        Target("world_damage_share", "at least", 0.3),
        Target("newcomer_rank_easy", "at most", 3),
        Target("control_best_single_win_share", "at least", 0.31),
        Target("control_objective_score_ratio", "under", 0.9),
        Target("weapons_with_a_role_control", "under", 6),
        Target("control_world_damage_share", "under", 0.3),
        Target("control_newcomer_rank_easy", "at least", 3.5),
    ],
    "coop": [
        Target("won_easy", "at least", 0.8),
        *_between("won_normal", 0.4, 0.7),
        Target("won_hard", "at most", 0.3),
        Target("won_idle", "at most", 0),
        Target("danger_ratio", "at least", 1.8),
        *_between("boss_seconds_median", 60, 150),
        Target("boss_agreement_bad", "at least", 0.999),
        Target("boss_agreement_control", "under", 0.9),
        Target("control_won_idle", "at least", 0.71),
        Target("control_danger_ratio", "under", 1.8),
        *_between("control_boss_seconds", 1, 59),
    ],
}


def judge(target, measured):
    """The verdict, and the figure or the reason that it rests on."""
    if target.key not in measured:
        return Verdict.NOT_JUDGED, "this run has no such figure"
    if target.in_p and not measured.get(P_KEY):
        return Verdict.NOT_JUDGED, "this run has no P"
    figure = measured[target.key] / (measured[P_KEY] if target.in_p else 1)
    verdict = Verdict.MET if _RELATIONS[target.relation](figure, target.limit) else Verdict.MISSED
    return verdict, f"{figure:.6g}{' P' if target.in_p else ''}"
