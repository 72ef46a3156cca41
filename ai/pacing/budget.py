"""What a wave may spend, and what it buys."""

from bisect import bisect_right
from itertools import accumulate

from ai.pacing.recruits import Recruit
from ai.pacing.tuning import Budget, Elites
from ai.population.garrison import Troop
from game.core.hashing import hash01
from game.tuning.npcs.elites import Suit

_SUITS_ALONE = Suit.CLUBS, Suit.DIAMONDS
_SUITS_IN_COMPANY = Suit.HEARTS, Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS  # the first two serve others


def budget_for(tuning: Budget, danger: float, players: int, among_rivals: bool, beside_boss: bool) -> float:
    points = tuning.points * danger * float(players**tuning.party_exponent)
    return points * (tuning.among_rivals if among_rivals else 1.0) * (tuning.beside_boss if beside_boss else 1.0)


def buy_troop(
    troops: list[Troop], elites: Elites, danger: float, points: float, seed: int
) -> tuple[list[Recruit], float]:
    """As many members of a random troop as `points` pay for, and their cost. Half of a price is enough."""
    offered = [troop for troop in troops if troop.weight and danger >= troop.from_danger and points >= troop.cost / 2]
    if not offered:
        return [], 0.0
    weights = list(accumulate(troop.weight for troop in offered))
    troop = offered[bisect_right(weights[:-1], hash01(seed, 0) * weights[-1])]
    recruits, spent = list[Recruit](), 0.0
    for rank, weapon in enumerate(troop.weapons, start=1):
        if points - spent < troop.cost / 2:
            break
        is_elite = hash01(seed, rank) < elites.chance(danger) and points - spent >= troop.cost * elites.cost / 2
        suits = _SUITS_IN_COMPANY if points - spent > troop.cost * elites.cost or recruits else _SUITS_ALONE
        suit = suits[int(hash01(seed, -rank) * len(suits))] if is_elite else Suit.NONE
        recruits.append(Recruit(troop.species, weapon, suit))
        spent += troop.cost * (elites.cost if is_elite else 1.0)
    return recruits, spent
