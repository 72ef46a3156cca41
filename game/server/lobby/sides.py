"""Deals the seats among the teams: people have the sides that they chose, the rest spread, and bots even them out."""

from collections import Counter
from collections.abc import Sequence

from game.server.players.seats import Seat, Seats
from game.server.settings import ServerSettings
from game.sim.rules.teams import Sides, team_for
from game.sim.rules.zone_state import NO_TEAM


def chosen_team(seat: Seat, settings: ServerSettings) -> int:
    """NO_TEAM if the player has chosen none, or one that this game lacks."""
    return seat.chosen_team if settings.mode is Sides.TEAMS and seat.chosen_team <= settings.teams else NO_TEAM


def deal_sides(seats: Seats, settings: ServerSettings) -> None:
    """Call it only between expeditions, since a seat's points go with it."""
    if settings.mode is not Sides.TEAMS:
        for seat in seats:
            seat.team = team_for(settings.mode, settings.teams, seat.slot, [], {})
        return
    sizes, free = Counter(dict.fromkeys(range(1, settings.teams + 1), 0)), []
    for seat in seats.humans.values():
        if team := chosen_team(seat, settings):
            seat.team = team
            sizes[team] += 1
        else:
            free.append(seat)
    _spread(free, sizes)
    _spread(seats.bots, sizes)


def _spread(movable: Sequence[Seat], sizes: Counter[int]) -> None:
    """Add seats to the teams so that those come out as even as they can. As few as possible change sides."""
    sizes.update(seat.team for seat in movable if seat.team in sizes)
    for seat in movable:
        if seat.team not in sizes:
            seat.team = min(sizes, key=sizes.__getitem__)
            sizes[seat.team] += 1
    while movable:
        smallest = min(sizes, key=sizes.__getitem__)
        seat = max(reversed(movable), key=lambda seat: sizes[seat.team])  # of the largest team, the last to come
        if sizes[seat.team] - sizes[smallest] < 2:
            return
        sizes[seat.team] -= 1
        sizes[smallest] += 1
        seat.team = smallest
