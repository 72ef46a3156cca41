"""Everything that comes in: greetings, messages and commands, each checked and passed to whom it concerns."""

import math
from collections import deque
from typing import TYPE_CHECKING

from game.core.text import MAX_CHAT, MAX_NAME, clean
from game.protocol import messages
from game.protocol.expedition import MenuAction, Pause
from game.protocol.messages import BadMessage, Hello, Inspect, Ready, SetHitregOptions
from game.protocol.party import AdminCommand, AdminReply, AdminState, ChatSend, Spectate, SpectateTarget
from game.server.log import log
from game.server.players.auth import AccessControl
from game.server.players.clients import RemoteClient
from game.server.players.seats import Seat
from netcode.transport.connection import Connection, DisconnectCause
from netcode.transport.listener import Joined, Left, Listener
from netcode.transport.rate_limit import TokenBucket
from netcode.transport.udp import describe

if TYPE_CHECKING:
    from game.server.server import Server

UNREADABLE = "The server could not read a message from this client."
FLOODING = "This client has sent too many messages."

_CHANGES_PER_TICK = 2  # joins and departures, of up to 2 ms each. The listener admits no more in the long run
_PACKETS_PER_TICK = 8  # each repeats the commands before it, so the newest few say all that still matters


class MessageHandler:
    def __init__(self, server: "Server", listener: Listener) -> None:
        self._server, self._listener, self._lobby = server, listener, server.lobby
        self._door = AccessControl(server.settings.password, server.bans)
        self._logged_refusals = TokenBucket(per_second=1, burst=20)
        self._changes: deque[Joined | Left] = deque()
        self._court: AdminState | None = None  # as the hosts have it

    def receive(self, now: float) -> None:
        lobby = self._lobby
        self._changes += self._listener.poll(now)
        if self._changes:
            for _ in range(min(len(self._changes), _CHANGES_PER_TICK)):
                if isinstance(change := self._changes.popleft(), Joined):
                    self._admit(change.connection, change.greeting, now)
                elif guest := lobby.guests.by_connection.get(change.connection):
                    self._dismiss(guest, now)
            lobby.seat_bots()
        round_ = lobby.round
        for connection, guest in lobby.guests.by_connection.items():
            if received := connection.take_messages():
                self._read(guest, received, now)
            if (payloads := connection.take_payloads()) and guest.seat and round_.has(guest.seat):
                for payload in payloads[-_PACKETS_PER_TICK:]:
                    round_.inbox.receive(guest.seat.slot, payload)
        if damaged := round_.inbox.read_packets():
            self._listener.dropped["damaged commands"] += damaged

    def update_hosts(self) -> None:
        if self._server.settings.host_key is None:
            return
        court = AdminState(self._lobby.bots, self._lobby.seats.capacity, [ban.name for ban in self._server.bans.all])
        if court != self._court:
            self._court = court
            for guest in self._lobby.guests:
                if guest.host:
                    guest.send(court)

    def _admit(self, connection: Connection, greeting: bytes, now: float) -> None:
        server = self._server
        try:
            hello = messages.decode(greeting, Hello)
        except BadMessage:
            connection.close(UNREADABLE, now)
            return
        host = connection.peer_key == server.settings.host_key
        refusal = None if host else self._door.refusal(connection, hello.password, now)
        if refusal := refusal or self._lobby.lack_of_room(hello.spectate):
            if self._logged_refusals.spend(now):
                log.info("Refused <%s> at %s: %s", clean(hello.name, MAX_NAME), describe(connection.address), refusal)
            connection.close(refusal, now)
            return
        if connection.peer_key == server.settings.parent_key:
            connection.timeout = math.inf  # this server ends with that process, so a silent one is only suspended
        server.brake.set_by_menu(False)
        guest = self._lobby.admit(connection, hello, host)
        server.roll.introduce(guest)
        server.chat.notice(f"{guest.name} joined{' to watch' if hello.spectate else ''}", now)
        if server.paused:
            guest.send(Pause(True))
            server.chat.whisper(guest, "The host has paused the game. You will land when it goes on.")
        if host:
            self._court = None

    def _dismiss(self, guest: RemoteClient, now: float) -> None:
        self._lobby.dismiss(guest)
        if guest.host:  # who could not land in a paused game, and so never end the pause
            self._server.brake.set_by_host(False)
        self._server.brake.set_by_menu(False)
        lost = guest.connection.closed and guest.connection.closed.cause in (
            DisconnectCause.TIMED_OUT,
            DisconnectCause.REPLACED,
        )
        self._server.chat.notice(f"{guest.name} left{' (connection lost)' if lost else ''}", now)

    def _read(self, guest: RemoteClient, received: list[bytes], now: float) -> None:
        if not guest.messages.spend(now, len(received)):
            guest.connection.close(FLOODING, now)
        for data in received:
            if guest.connection.closed and guest.connection.closed.cause is DisconnectCause.CLOSED_HERE:
                return
            try:
                self._obey(guest, messages.decode(data, messages.FromClient), now)
            except BadMessage:
                guest.connection.close(UNREADABLE, now)

    def _obey(self, guest: RemoteClient, message: messages.FromClient, now: float) -> None:
        server, lobby = self._server, self._lobby
        match message:
            case Ready(number):
                if number == lobby.round.number and not guest.ready:
                    lobby.note_ready(guest)
            case ChatSend():
                server.chat.pass_on(guest, message, now)
            case AdminCommand(line) if guest.host:
                log.info("%s commands: %s", guest.name, clean(line, MAX_CHAT))
                guest.send(AdminReply(server.commands.run(line, now)))
            case AdminCommand():
                guest.send(AdminReply(["Only the host can give commands."]))
            case Spectate(watching):
                if watching == (guest.seat is not None):
                    self._switch(guest, now)
            case Pause(paused):
                if server.settings.pausable and len(lobby.guests) == 1:
                    server.brake.set_by_menu(paused)
            case SpectateTarget() if guest.seat is None and guest.ready:
                lobby.round.direct_spectator(guest.connection, message)
            case _ if guest.seat and lobby.round.has(guest.seat):
                self._obey_player(guest.seat, message)

    def _obey_player(self, seat: Seat, message: SpectateTarget | SetHitregOptions | Inspect | MenuAction) -> None:
        round_ = self._lobby.round
        match message:
            case SpectateTarget():
                round_.sidelines.look(seat, message)
            case SetHitregOptions():
                round_.set_switches(seat, message)
            case Inspect(slot):
                seat.inspected = slot if self._server.settings.insight else None
            case _ if round_.steward:
                round_.steward.obey(seat.slot, message)

    def _switch(self, guest: RemoteClient, now: float) -> None:
        if problem := self._lobby.switch(guest, now):
            self._server.chat.whisper(guest, problem)
        else:
            self._server.chat.notice(f"{guest.name} is now {'playing' if guest.seat else 'watching'}", now)
