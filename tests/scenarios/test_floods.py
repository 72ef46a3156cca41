"""Floods on the in-memory network, while an honest client plays. Everything is counted on the manual clock."""

import itertools
import random

import pytest

from game.client.frame import FrameStatus
from game.client.prediction.controls import Controls
from game.protocol.messages import Hello, encode
from game.protocol.party import ChatSend, Spectators
from game.protocol.version import PROTOCOL
from game.server.players.message_handler import FLOODING
from game.sim.limits import TICK
from netcode.security.identity import Identity
from netcode.transport.dialer import Dialer
from netcode.transport.packets import HandshakePacket, PacketKind
from tests.support.callers import Party
from tests.support.stepper import SERVER


class Every:
    def __init__(self, chat, act):
        self.advance, self.frame_seconds = act, itertools.repeat(TICK)
        chat.schedule(self)


@pytest.fixture
def chat():
    """Whatever the test does, the player must have lost no snapshot and no command."""
    chat = Party()
    player = chat.player = chat.join(settle=0.3)
    player.controls, starved = Controls(right=1.0), []
    chat.watch = lambda _: starved.append(chat.server.round.input_queue.buffers.arrivals[player.slot].starved)
    before = player.client.report()["snapshots"]
    yield chat
    assert player.frame.status is FrameStatus.PLAYING
    assert player.client.report()["snapshots"] - before == pytest.approx(len(starved) / 2, abs=1)
    assert not any(starved)


def test_strangers_who_skip_or_forge_the_handshake_take_no_seat(chat):
    dice = random.Random(1)
    ports = [chat.network.port((f"198.51.100.{host}", 1)) for host in range(20)]
    steps = [
        HandshakePacket(kind, PROTOCOL, 1).pack() for kind in (PacketKind.HELLO, PacketKind.OFFER, PacketKind.PROOF)
    ]
    datagrams = [*steps, encode(Hello("Mallory")), bytes([PacketKind.DATA]) * 60, bytes([PacketKind.DATA]) * 1201]

    def flood(now):
        for port in ports * 30:
            port.send(dice.choice(datagrams), SERVER, now)

    Every(chat, flood)
    chat.run(0.5)
    assert len(chat.server.roster.clients) == 1
    assert set(chat.server.dropped) == {"busy", "bad cookie", "unexpected", "malformed", "stranger", "oversized"}


def test_spectators_who_come_and_go_as_fast_as_they_can_cost_the_players_little(chat):
    bystander, dialers, numbers = chat.call("Bystander"), [], itertools.count()

    def churn(now):
        for dialer in dialers[:]:
            dialer.poll(now)
            if dialer.connection:
                dialer.connection.close("Again", now)
                dialers.remove(dialer)
        while len(dialers) < 12:
            port, hello = chat.network.port(("198.51.100.1", next(numbers))), Hello("李" * 24, spectate=True)
            dialers.append(Dialer(port, SERVER, Identity.generate(), PROTOCOL, encode(hello), now))

    Every(chat, churn)
    chat.run(4.0)
    assert 200 <= next(numbers) - 12 <= 208
    assert len(bystander.all(Spectators)) <= 16
    assert len(bystander.lines) <= 28


def test_a_flood_of_chat_reaches_the_player_as_a_few_lines(chat):
    flooder = chat.call("Flooder")
    Every(chat, lambda _: [flooder.connection.send_message(encode(ChatSend("x" * 300))) for _ in range(20)])
    chat.run(1.0)
    assert flooder.farewell == FLOODING
    assert [line.text for line in chat.player.client.chat.lines if line.name == "Flooder"] == ["x" * 200] * 5


def test_a_message_over_four_kilobytes_ends_that_connection_with_the_reason(chat):
    caller = chat.call("Windbag")
    caller.send(ChatSend("x" * 4000))
    assert not caller.farewell
    caller.send(ChatSend("x" * 4096))
    assert "over the limit of 4,096" in caller.farewell
    assert len(chat.server.seats) == 1
