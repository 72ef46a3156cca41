"""Whether greed is a choice: rounds in which bots with fixed policies meet.

Neither banking early nor waiting for the ship dominates if the lesser mean score is within 25% of the greater, and
each wins a quarter of the rounds or more.

greed_ratio      the waiters' mean score over the early bankers': 0.75 to 1.33. `_low` and `_high` bound it with 90%
                 confidence, by resampling whole rounds, since what one bot loses another takes.
wait_wins_share  rounds in which the waiters' mean score beat the early bankers': 0.25 to 0.75.
hide_ratio       the hiders' mean score over that of the worst other policy: under 1.
"""

import numpy as np

_EARLY, _WAIT, _USUAL, _HIDE = "bank_early", "wait_for_ship", "usual", "hide"
_TABLE = (_EARLY, _WAIT, _USUAL, _EARLY, _WAIT, _HIDE, _EARLY, _WAIT)
_RESAMPLINGS = 2000


def seating(turn):
    """In eight turns each policy takes each seat, and so each rival's habits, equally often."""
    return np.roll(_TABLE, turn).tolist()


def compare_policies(rounds):
    """`rounds` holds the stays of each."""
    scores = {
        policy: np.array([[stay.score for stay in stays if stay.policy == policy] for stays in rounds])
        for policy in (_USUAL, _EARLY, _WAIT, _HIDE)
    }
    measured = {"policy_rounds": len(rounds)}
    for policy, table in scores.items():
        measured[f"score_{policy}"] = float(table.mean())
        measured[f"score_{policy}_error"] = float(table.std(ddof=1) / np.sqrt(table.size))
    early, wait = scores[_EARLY].mean(axis=1), scores[_WAIT].mean(axis=1)
    draws = np.random.default_rng(0).integers(len(rounds), size=(_RESAMPLINGS, len(rounds)))
    low, high = np.percentile(wait[draws].mean(axis=1) / early[draws].mean(axis=1), [5, 95]).tolist()
    return measured | {
        "greed_ratio": float(wait.mean() / early.mean()),
        "greed_ratio_low": low,
        "greed_ratio_high": high,
        "wait_wins_share": float(np.mean(wait > early)),
        "hide_ratio": float(scores[_HIDE].mean() / min(scores[policy].mean() for policy in (_USUAL, _EARLY, _WAIT))),
    }
