"""What a client shows aboard the ship while it has no round to show: the lobby, or a pause that it has joined."""

from typing import NamedTuple

from game.protocol.lobby import Awaited, Lobby
from game.protocol.messages import Player

_MOST_NAMED = 3


class LobbyFrame(NamedTuple):
    players: dict[int, Player]  # by slot
    teams: int  # 0 unless this is a game of teams
    lobby: Lobby | None  # None in a pause

    def crew(self) -> list[int]:
        """The slots in an order that no score changes, with people before bots."""
        return sorted(self.players, key=lambda slot: (self.players[slot].bot, slot))

    def people(self) -> list[int]:
        """Only they stand on deck, where bots would hide them. The bots run out as the ship leaves."""
        return [slot for slot in self.crew() if not self.players[slot].bot]


def waiting_notice(awaited: Awaited, players: dict[int, Player], own: int | None) -> str:
    """Says for whom the round waits. It is empty if that is only this player, or nobody."""
    names = [players[slot].name for slot in awaited.slots if slot != own and slot in players]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    who = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
    return who and f"Waiting for {who} to load the planet, for {awaited.seconds} s at most"
