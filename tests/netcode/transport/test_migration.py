"""A client whose address changes, and copies of its packets that come from elsewhere."""

import pytest

from netcode.transport.conditioner import PROFILES, SimulatedLink
from netcode.transport.packets import MAX_DATAGRAM, PacketKind
from tests.netcode.rigs import CLIENT, SERVER, Nat, Party, Tap, acked

NEW_PORT, NEW_HOST, ELSEWHERE = (CLIENT[0], 50001), ("198.51.100.7", 4), ("192.0.2.9", 1234)


def joined_through(party, port):
    dialer = party.dial(port)
    party.run(3)
    return dialer.connection, party.events[-1].connection


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("link", PROFILES)
@pytest.mark.parametrize("address", [NEW_PORT, NEW_HOST])
def test_a_connection_follows_its_client_within_two_seconds_and_loses_no_message(address, link, seed):
    party = Party()
    client, server = joined_through(party, SimulatedLink(nat := Nat(party.network, CLIENT), PROFILES[link], seed))
    nat.rebind(address)
    client.send_message(b"up"), server.send_message(b"down")
    party.run(2)
    assert (server.address, client.take_messages(), server.take_messages()) == (address, [b"down"], [b"up"])
    for payload in (sent := [bytes([number]) for number in range(10)]):
        server.send(payload, party.now)
    party.run(1)
    assert set() < acked(server, sent) <= set(client.take_payloads())
    assert party.story() == ["Joined"]


def test_two_clients_may_swap_ports_and_a_newcomer_may_take_one_that_was_left():
    party = Party()
    first, second = Nat(party.network, CLIENT), Nat(party.network, NEW_PORT)
    (_, ann), (_, bea) = joined_through(party, first), joined_through(party, second)
    first.rebind(NEW_PORT), second.rebind(CLIENT)
    party.run(1)
    assert (ann.address, bea.address) == (NEW_PORT, CLIENT)
    second.rebind(NEW_HOST)
    party.run(1)
    joined_through(party, party.port_at(CLIENT))
    party.run(16)
    assert party.story() == ["Joined"] * 3


@pytest.mark.parametrize("steps", range(1, 6))
def test_the_port_may_change_in_mid_handshake(steps):
    party = Party()
    dialer = party.dial(nat := Nat(party.network, CLIENT))
    for _ in range(steps):
        party.step()
    nat.rebind(NEW_PORT)
    party.run(2)
    assert (bool(dialer.connection), dialer.closed, party.events[-1].connection.address) == (True, None, NEW_PORT)


class Overtaken(Tap):
    """A copy of each datagram reaches the server first, from elsewhere. What is sent there is passed to the client."""

    def __init__(self, party, port):
        super().__init__(port)
        self.copier, self.copying, self.sent_to_copier = party.network.port(ELSEWHERE), False, []

    def send(self, datagram, address, now):
        if self.copying:
            self.copier.send(datagram, address, now)
            for answer, _ in self.copier.receive(now):
                self.sent_to_copier.append(answer)
                self.copier.send(answer, CLIENT, now)
        super().send(datagram, address, now)


@pytest.mark.parametrize("frame_ticks", [1, 12, 60])
def test_copies_that_overtake_the_originals_move_nothing_even_if_the_challenge_is_passed_on(frame_ticks):
    party = Party()
    client, server = joined_through(party, port := Overtaken(party, party.port_at(CLIENT)))
    (dialer,), port.copying = party.dialers, True
    for tick in range(300):
        party.dialers = [] if tick % frame_ticks else [dialer]
        party.step()
        assert server.address == CLIENT
    assert not client.closed
    assert {answer[0] for answer in port.sent_to_copier} == ({PacketKind.PATH_CHALLENGE} if frame_ticks > 1 else set())


def test_packets_from_an_address_that_never_responds_move_nothing_and_amplify_nothing():
    party = Party()
    client, server = joined_through(party, nat := Nat(party.network, CLIENT))
    nat.rebind(ELSEWHERE)
    party.dialers, before = [], client.stats.bytes_sent
    for _ in range(120):
        client.flush(party.now)
        party.step()
    answers = [answer for answer, _ in nat.receive(party.now)]
    assert server.address == CLIENT
    assert {answer[0] for answer in answers} == {PacketKind.PATH_CHALLENGE}
    assert sum(map(len, answers)) < client.stats.bytes_sent - before


def test_a_response_counts_only_from_the_address_that_was_challenged():
    party = Party()
    _, server = joined_through(party, nat := Nat(party.network, CLIENT))
    nat.rebind(NEW_PORT)
    copier, send = party.network.port(ELSEWHERE), nat.send
    nat.send = lambda datagram, *rest: (copier.send if datagram[0] == PacketKind.PATH_RESPONSE else send)(
        datagram, *rest
    )
    party.run(2)
    assert server.address == CLIENT
    nat.send = send
    party.run(0.5)
    assert server.address == NEW_PORT


def test_the_connection_id_fits_in_a_clients_fullest_datagram():
    party = Party()
    client, server = joined_through(party, port := Tap(party.port_at(CLIENT)))
    client.send_message(bytes(4000))
    client.send(bytes(client.max_payload), party.now)
    party.run(0.2)
    assert max(map(len, port.sent)) == MAX_DATAGRAM
    assert (server.take_messages(), len(server.take_payloads()), client.address) == ([bytes(4000)], 1, SERVER)
