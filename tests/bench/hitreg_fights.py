"""The real fights of `hitreg`: the shipped tuning, on generated planets, against bots that move and die."""

from collections import Counter, defaultdict

import numpy as np

from tests.support.drills.hitreg_fights import WEAPONS, among_bots, chase, upgraded_among_all

LINKS = ("lan", "average", "bad")
_SECONDS = 120.0  # of a fight
_QUICK_SECONDS = 10.0
_STRAYED = 1.0  # metres
_CHASES = {"bad": ("bad", {}), "average": ("average", {}), "bad_capped": ("bad", {"max_age_seconds": 0.2})}


def submit(pool, quick, first_seed):
    """Each fight of a full run has a seed, and so a planet, of its own."""
    jobs, seconds = defaultdict(list), _QUICK_SECONDS if quick else _SECONDS

    def fight(key, times, play, link, **options):
        for _ in range(min(times, 1) if quick else times):
            seed = first_seed + (0 if quick else sum(map(len, jobs.values())))
            jobs[key].append(pool.submit(play, link, seed, seconds, **options))

    for link in reversed(LINKS):
        fight(("plain", link), 4 if link == "bad" else 2, among_bots, link)
        if not quick:  # the slow weapons land few hits in their turns
            fight(("plain", link), 2 if link == "bad" else 1, among_bots, link, names=("blade", "teapot"))
        fight(("upgraded", link), link == "bad" or not quick, upgraded_among_all, link)
    for name, (link, rewind) in _CHASES.items():
        fight(("chase", name), 4 if name == "bad" else 2, chase, link, **rewind)
    return jobs


def measured(jobs):
    results = {key: [job.result() for job in group] for key, group in jobs.items()}
    fights = {key: group for key, group in results.items() if key[0] != "chase"}
    bursts = [burst for group in fights.values() for fight in group for burst in fight.bursts]
    figures = _markers(fights) | _teapots(bursts)
    figures["teapot_bursts_unconfirmed"] = sum(fight.unconfirmed_bursts for group in fights.values() for fight in group)
    for link in LINKS:
        figures |= _hits(link, [fight.hits for fight in results["plain", link]])
    for name in _CHASES:
        hidden_for = np.concatenate(results["chase", name])
        behind = hidden_for[hidden_for > 0.0]
        figures[f"chase_hits_{name}"] = len(hidden_for)
        figures[f"behind_cover_share_{name}"] = _share(len(behind), len(hidden_for))
        figures[f"behind_cover_ms_p95_{name}"] = 1000.0 * np.quantile(behind, 0.95) if len(behind) else 0.0
    figures["behind_cover_share"] = figures.pop("behind_cover_share_bad")
    figures["behind_cover_ms_p95"] = figures.pop("behind_cover_ms_p95_bad")
    return figures


def _share(part, whole):
    return part / max(whole, 1)


def _markers(fights):
    """The worst is of each weapon, and of birds, on each link, with and without upgrades."""
    cases, counts, delays = defaultdict(Counter), Counter(), defaultdict(list)
    names = {number: name for name, number in WEAPONS.items()}
    for (kind, link), group in fights.items():
        for weapon, tally in (item for fight in group for item in fight.markers.items()):
            cases[kind, link, weapon].update({name: n for name, n in vars(tally).items() if name != "delays"})
            counts[names.get(weapon, weapon)] += tally.markers
            delays[link] += tally.delays
    total = sum(cases.values(), Counter())
    figures = {
        "false_marker_share": max(
            _share(case["false"], max(case["markers"], case["false"])) for case in cases.values()
        ),
        "false_marker_share_predicted": max(_share(case["old_false"], case["old_markers"]) for case in cases.values()),
        "false_marker_share_predicted_overall": _share(total["old_false"], total["old_markers"]),
        "unmarked_damage_share": _share(total["unmarked"], total["hurts"]),
        "markers": total["markers"],
    }
    figures |= {f"markers_{name}": counts[name] for name in (*WEAPONS, "birds")}
    return figures | {f"marker_delay_ms_{link}": 1000.0 * np.median(delays[link] or [0.0]) for link in LINKS}


def _teapots(bursts):
    return {
        "teapot_bursts": len(bursts),
        "teapot_bursts_not_shown_once": sum(burst.shown != 1 for burst in bursts),
        "teapot_burst_error_m": max((burst.error for burst in bursts), default=0.0),
        "teapot_jump_m": max((burst.jump for burst in bursts), default=0.0),
        "teapot_strayed_share": _share(sum(burst.strayed > _STRAYED for burst in bursts), len(bursts)),
    }


def _hits(link, tallies):
    count, causes = Counter(), sum((tally.causes for tally in tallies), Counter())
    for tally in tallies:
        count.update({name: number for name, number in vars(tally).items() if isinstance(number, int)})
    agreed = count["confirmed"] + count["too_late"] + count["harmless"]
    return {
        f"fight_seen_hits_{link}": count["seen"],
        f"fight_agreement_{link}": _share(agreed, count["seen"] - count["posthumous"]),
        f"fight_damage_share_{link}": _share(count["confirmed"], count["seen"] - count["harmless"]),
        f"fight_target_protected_{link}": count["harmless"],
        f"fight_target_dead_{link}": count["too_late"],
        f"fight_shooter_dead_{link}": count["posthumous"],
        f"fight_refused_{link}": causes["refused"],
        f"fight_other_{link}": causes.total() - causes["refused"],
    }
