"""Finds the players who have walked away, warns them, and gives their seats up."""

import math
from dataclasses import dataclass

from game.core.vec import Vec3, length, vec
from game.protocol.party import IdleWarning
from game.server.players.auth import AccessControl
from game.server.players.chat import ChatRelay
from game.server.players.clients import RemoteClient
from game.server.players.roster import Roster
from game.sim.command import Command

MOVED = "You were idle, so you are watching now. Your score is kept: choose Join the game in the menu to play on."
REMOVED = "You were idle, and this server has no place for you to watch. Your score is kept: join again to play on."
WARNING_SECONDS = 15

_STILL_METRES = 0.05
_SETTLING_SECONDS = 2  # the camera turns by itself after a respawn, a landing or a shove
_LEAST_TURN = 64  # in the steps of a command's look: about a fifth of a degree


@dataclass(slots=True)
class _Sample:
    keys: tuple[int, ...]
    look: tuple[int, int]
    place: Vec3
    still_seconds: int = 0


class IdleWatch:
    """Only time on the planet counts: not a pause, the wait aboard the ship, or loading."""

    def __init__(self, roster: Roster, chat: ChatRelay, access_control: AccessControl) -> None:
        self._roster, self._chat, self._access_control = roster, chat, access_control
        self._samples: dict[RemoteClient, _Sample] = {}
        self._warned: set[RemoteClient] = set()

    def review(self, limit: float, now: float) -> None:
        """Call it once in each second of play. `limit` is in seconds, and 0 lets everyone idle."""
        round_, earlier, were_warned = self._roster.round, self._samples, self._warned
        world, self._samples, self._warned = round_.world, {}, set()
        for client in self._roster.clients:
            seat = client.seat
            if limit and seat and round_.has(seat) and not (world.is_over or world.characters[seat.slot].aboard):
                command, place = world.commands[seat.slot], vec(world.characters[seat.slot].position)
                sample = self._samples[client] = _Sample(_keys_of(command), (command.look_u, command.look_v), place)
                has_acted = _has_acted(earlier.get(client), sample) or command.forward or command.right
                client.idle_seconds = 0 if has_acted and not world.silent[seat.slot] else client.idle_seconds + 1
                self._judge(client, limit, now)
            if client in were_warned and client not in self._warned:
                client.send_now(IdleWarning(None))

    def _judge(self, client: RemoteClient, limit: float, now: float) -> None:
        left = math.ceil(limit - client.idle_seconds)
        if left > min(WARNING_SECONDS, limit / 2):
            return
        if left > 0:
            self._warned.add(client)
            client.send_now(IdleWarning(left))
        else:
            self._free_seat(client, now)

    def _free_seat(self, client: RemoteClient, now: float) -> None:
        self._access_control.excuse_from_password(client.connection)
        # Spectators see everything, so idling must be no way round a password of their own.
        if self._access_control.refusal(client.connection, spectate=True) or self._roster.move_to_spectators(client):
            client.connection.close(REMOVED, now)
        else:
            self._chat.notice(f"{client.name} was idle, and is now watching", now)
            self._chat.whisper(client, MOVED)


def _keys_of(command: Command) -> tuple[int, ...]:
    presses = command.presses
    return command.buttons, presses.fire, presses.jump, presses.crouch, presses.reload, presses.cable


def _has_acted(before: _Sample | None, sample: _Sample) -> bool:
    """Whether a key or the mouse was used between two samples. It carries `still_seconds` on."""
    if before is None:
        return False
    sample.still_seconds = before.still_seconds + 1 if length(sample.place - before.place) < _STILL_METRES else 0
    has_turned = math.dist(before.look, sample.look) >= _LEAST_TURN and sample.still_seconds > _SETTLING_SECONDS
    return has_turned or sample.keys != before.keys
