"""Whether bots arrive, use cover, flank and differ in skill, and how the birds fare."""

from tests.bench import birds
from tests.bench.ai_travel import expeditions
from tests.support.drills.ai_fights import duel, siege


def run(quick):
    seeds, travel_seconds, fights = (range(1, 4), 8.0, 4) if quick else (range(1, 10), 45.0, 8)
    trips = [trip for seed in seeds for trip in expeditions(seed, travel_seconds)]
    sieges = [siege(seed, number) for seed in seeds for number in range(fights)]
    duels = [duel(seed, number) for seed in seeds for number in range(2 * fights)]
    hidden, exposed = sum(fight.hidden for fight in sieges), sum(fight.exposed for fight in sieges)
    return {
        "arrival": sum(trip.arrived for trip in trips) / len(trips),
        "longest_stuck_s": max(trip.longest_stuck for trip in trips),
        "cover_share": hidden / (hidden + exposed),
        "flank_share": sum(fight.flanked for fight in sieges) / len(sieges),
        "hard_beats_easy": sum(duels) / len(duels),
        "journeys": len(trips),
        "sieges": len(sieges),
        "duels": len(duels),
    } | birds.run(quick)
