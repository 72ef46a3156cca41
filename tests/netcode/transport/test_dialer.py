import random

import pytest

from netcode.transport.connection import DisconnectCause
from netcode.transport.listener import Listener
from netcode.transport.packets import HandshakePacket, PacketKind, unpack_handshake
from tests.netcode.rigs import CLIENT, DEAD, PROTOCOL, Party, Tap


class Meddler:
    """A port that passes the first `times` datagrams of one kind, in either direction, through `change`."""

    def __init__(self, port, kind, change, times=1):
        self._port, self._kind, self._change, self.times = port, kind, change, times

    def send(self, datagram, address, now):
        self._port.send(self._meddle(datagram), address, now)

    def receive(self, now):
        return [(self._meddle(datagram), address) for datagram, address in self._port.receive(now)]

    def _meddle(self, datagram):
        if datagram[0] != self._kind or not self.times:
            return datagram
        self.times -= 1
        return self._change(datagram)


def lose(datagram):
    return b""


def corrupt(datagram):
    return datagram[:25] + bytes([datagram[25] ^ 1]) + datagram[26:]


def test_nobody_there():
    party = Party()
    dialer = party.dial(party.port_at(CLIENT, DEAD))
    party.run(4.9)
    assert dialer.closed is None
    party.run(0.2)
    assert dialer.closed.cause is DisconnectCause.NOBODY_THERE
    assert "No server answered at 192.0.2.1:28765 in 5 seconds" in dialer.closed.text


def test_another_protocol_is_named_at_once():
    party = Party()
    dialer = party.dial(protocol=PROTOCOL + 1)
    party.run(0.05)
    assert dialer.closed.cause is DisconnectCause.OTHER_PROTOCOL
    assert "another version" in dialer.closed.text


def test_a_greeting_over_the_limit_is_the_callers_error():
    with pytest.raises(ValueError, match="513 bytes"):
        Party().dial(greeting=bytes(513))


@pytest.mark.parametrize("change", [lose, corrupt])
@pytest.mark.parametrize(
    "kind", [PacketKind.HELLO, PacketKind.COOKIE, PacketKind.OFFER, PacketKind.REPLY, PacketKind.PROOF, PacketKind.DATA]
)
def test_any_step_may_be_lost_or_corrupted(kind, change):
    party = Party()
    dialer = party.dial(meddler := Meddler(party.port_at(CLIENT), kind, change))
    party.run(1)
    assert meddler.times == 0
    assert dialer.connection
    assert party.story() == ["Joined"]


def test_a_dialer_that_never_hears_its_welcome_gives_its_seat_back():
    party = Party()
    dialer = party.dial(Meddler(party.port_at(CLIENT), PacketKind.DATA, lose, times=1000))
    party.run(5.1)
    assert dialer.closed.cause is DisconnectCause.HANDSHAKE_FAILED
    assert party.story() == ["Joined", "Left"]


@pytest.mark.parametrize("ticks", [1, 2])
def test_the_server_may_restart_in_mid_handshake(ticks):
    party = Party()
    dialer = party.dial()
    for _ in range(ticks):
        party.step()
    party.listener = Listener(party.port, party.identity, PROTOCOL)
    party.run(1)
    assert dialer.connection
    assert party.story() == ["Joined"]


def test_an_answer_to_another_attempt_is_ignored():
    party = Party()
    dialer = party.dial()
    party.port.send(HandshakePacket(PacketKind.MISMATCH, PROTOCOL + 1, attempt=1).pack(), CLIENT, 0.0)
    party.run(0.2)
    assert dialer.connection
    assert dialer.dropped == {"unexpected": 1}


@pytest.mark.parametrize("seed", range(10))
def test_a_server_that_talks_nonsense_gets_no_connection(seed):
    party, rng = Party(), random.Random(seed)
    dialer = party.dial(port := Tap(party.port_at(CLIENT)))
    for tick in range(320):
        dialer.poll(tick / 60)
        attempt = unpack_handshake(port.sent[-1]).attempt
        for _ in range(5):
            kind, size = PacketKind(rng.randint(3, 7)), rng.choice([0, 16, 96, rng.randrange(1300)])
            step = HandshakePacket(kind, PROTOCOL, attempt, rng.choice([bytes(size), rng.randbytes(size)])).pack()
            party.port.send(rng.choice([step, step, bytes([PacketKind.DATA]) + step]), CLIENT, 0.0)
    assert dialer.connection is None
    assert dialer.closed.cause is DisconnectCause.HANDSHAKE_FAILED
    assert dialer.dropped["forged"] > 0
