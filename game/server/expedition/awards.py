"""Chooses the awards at the end of a planet."""

from collections.abc import Iterable
from typing import NamedTuple

from game.protocol.cast import MAX_AWARDS, Award
from game.server.expedition.deeds import deeds_of
from game.server.players.seats import Seat
from game.tuning.cast.deeds import DEEDS


class WonAward(NamedTuple):
    deed: str
    seat: Seat
    amount: int

    def message(self) -> Award:
        deed = DEEDS[self.deed]
        return Award(deed.award, self.seat.name, self.seat.team, deed.reason.replace("{}", deed.text(self.amount)))


def awards_for(ranked: Iterable[Seat]) -> list[WonAward]:
    """Each goes to whoever did the most of its deed, and in a tie to the first of `ranked`.

    There is room for only a few. They are spread over as many players as can be, and people's come before bots'.
    """
    deeds = {seat: deeds_of(seat.round_state) for seat in ranked if seat.round_state}
    candidates: list[WonAward] = []
    for key, deed in DEEDS.items():
        if deed.award and deeds:
            leader = max(deeds, key=lambda seat: deeds[seat][key])
            if deeds[leader][key] >= deed.notable:
                candidates.append(WonAward(key, leader, deeds[leader][key]))
    chosen: list[WonAward] = []

    def rank(award: WonAward) -> tuple[int, bool, float]:
        held = sum(other.seat is award.seat for other in chosen)
        return held, award.seat.bot, -award.amount / DEEDS[award.deed].notable

    while candidates and len(chosen) < MAX_AWARDS:
        chosen.append(min(candidates, key=rank))
        candidates.remove(chosen[-1])
    return chosen
