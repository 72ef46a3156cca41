"""Searching for servers, on pretended networks in memory."""

from ipaddress import ip_interface

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netcode.discovery import search as searching
from netcode.discovery.search import Outlet, ServerSearch
from netcode.security.identity import Identity
from netcode.transport.conditioner import LinkProfile, MemoryNetwork, SimulatedLink
from netcode.transport.dialer import Dialer
from netcode.transport.listener import Listener
from netcode.transport.packets import MAX_DESCRIPTION, HandshakePacket, PacketKind
from tests.netcode.rigs import CLIENT, PROTOCOL, SERVER, TICK, Tap

WIRED, WIRELESS, HERE = "192.0.2.9/24", "198.51.100.9/24", "127.0.0.1/8"


class Host:
    """A port with an address on each of several subnets, and no default route."""

    def __init__(self, hosts, *interfaces, port=28765):
        self.interfaces, self.port, self.inbox, self.hosts = list(map(ip_interface, interfaces)), port, [], hosts
        hosts.append(self)

    def send(self, datagram, address, now):
        for mine in self.interfaces:
            for host in self.hosts:
                for theirs in host.interfaces:
                    named = address[0] in (str(theirs.ip), str(theirs.network.broadcast_address))
                    if named and host.port == address[1] and mine.network == theirs.network:
                        host.inbox.append((datagram, (str(mine.ip), self.port)))

    def receive(self, now):
        received, self.inbox = self.inbox, []
        return received

    def close(self):
        self.hosts.remove(self)


def server(port, description, protocol=PROTOCOL):
    return Listener(port, Identity.generate(), protocol, description and (lambda: description))


def finish(search, *pollers, step=TICK):
    now = 0.0
    while not search.done:
        for poller in (search, *pollers):
            poller.poll(now)
        now += step
        assert now < 2.0
    return {found.description: found for found in search.found}


def question(attempt=1):
    return HandshakePacket(PacketKind.SEARCH, PROTOCOL, attempt).pack()


def test_each_server_on_several_interfaces_is_found_once_and_can_be_joined():
    hosts = []
    servers = [
        server(Host(hosts, "198.51.100.1/24", "192.0.2.1/24"), b"both"),
        server(Host(hosts, "198.51.100.2/24", port=28766), b"next port"),
        server(Host(hosts, HERE, WIRED, WIRELESS), b"here"),
        server(Host(hosts, "192.0.2.3/24"), b"newer", PROTOCOL + 1),
        server(Host(hosts, "192.0.2.4/24"), None),
        server(Host(hosts, "203.0.113.1/24"), b"out of reach"),
    ]
    everyone = {HERE: "127.0.0.1", WIRED: "192.0.2.255", WIRELESS: "198.51.100.255"}
    outlets = [Outlet(Host(hosts, own, port=5), [(to, 28765), (to, 28766)]) for own, to in everyone.items()]
    search = ServerSearch(outlets, PROTOCOL)
    found = finish(search, *servers)
    assert sorted((each.description, each.address, each.compatible) for each in search.found) == [
        (b"both", ("192.0.2.1", 28765), True),
        (b"here", ("127.0.0.1", 28765), True),
        (b"newer", ("192.0.2.3", 28765), False),
        (b"next port", ("198.51.100.2", 28766), True),
    ]
    for number, name in enumerate((b"both", b"here", b"next port")):
        port = Host(hosts, *everyone, port=6 + number)
        dialer = Dialer(port, found[name].address, Identity.generate(), PROTOCOL, name, 2.0)
        greetings = []
        for tick in range(20):
            dialer.poll(2 + tick * TICK)
            greetings += [joined.greeting for each in servers for joined in each.poll(2 + tick * TICK)]
        assert greetings == [name]


def test_ping_is_the_round_trip_and_a_lost_question_is_asked_again():
    network = MemoryNetwork()
    first_lost = LinkProfile(0.04, 0.04, 0.0, burst_seconds=0.2, burst_every=0.2)
    link = SimulatedLink(network.port(CLIENT), first_lost)
    search, listener = ServerSearch([Outlet(link, [SERVER])], PROTOCOL), server(network.port(SERVER), b"far")
    search.poll(0.0)
    link.set_profile(LinkProfile(0.04, 0.04, 0.0))
    assert finish(search, listener, step=0.001)[b"far"].ping == pytest.approx(0.08, abs=0.004)


def test_a_search_sends_three_questions_and_only_while_it_lasts():
    port = Tap(MemoryNetwork().port(CLIENT))
    search = ServerSearch([Outlet(port, [SERVER])], PROTOCOL)
    assert not port.sent
    finish(search)
    search.poll(60.0)
    assert len(port.sent) == 3


@pytest.mark.parametrize("wire_version", [1, 2])
def test_an_answer_is_never_larger_than_its_question(wire_version):
    network = MemoryNetwork()
    listener, asker = server(network.port(SERVER), bytes(2000)), network.port(CLIENT)
    whole, answered = HandshakePacket(PacketKind.SEARCH, PROTOCOL, 1, wire_version=wire_version).pack(), []
    for size in range(len(whole) + 1):
        asker.send(whole[:size], SERVER, 0.0)
        listener.poll(size)
        answered += [(size, len(answer)) for answer, _ in asker.receive(0.0)]
    assert answered == [(342, 342)]


def test_a_flood_of_questions_is_limited_and_one_host_cannot_hide_the_server():
    network = MemoryNetwork()
    port = Tap(network.port(SERVER))
    listener, flooder, guest = server(port, b"busy"), network.port(("192.0.2.66", 1)), network.port(CLIENT)
    for _ in range(1000):
        flooder.send(question(), SERVER, 0.0)
    guest.send(question(), SERVER, 0.0)
    listener.poll(0.0)
    assert (len(flooder.receive(0.0)), len(guest.receive(0.0)), listener.dropped["busy"]) == (20, 1, 980)
    for number in range(2000):
        network.port((f"forged {number}", 1)).send(question(), SERVER, 0.5)
    listener.poll(0.5)
    assert len(port.sent) == 600
    guest.send(question(), SERVER, 1.0)
    listener.poll(1.0)
    assert len(guest.receive(1.0)) == 1


def asked():
    """A network, a search on it that has asked once, and that question's attempt."""
    network = MemoryNetwork()
    port = Tap(network.port(CLIENT))
    search = ServerSearch([Outlet(port, [SERVER])], PROTOCOL)
    search.poll(0.0)
    return network, search, int.from_bytes(port.sent[0][14:22], "little")


def test_liars_cannot_make_the_list_long_and_unasked_answers_are_ignored():
    network, search, attempt = asked()

    def lie(host, mark, attempt):
        network.port((host, 1)).send(
            HandshakePacket(PacketKind.ADVERT, PROTOCOL, attempt, mark.to_bytes(8)).pack(), CLIENT, 0.0
        )
        search.poll(0.0)

    lie("deaf", 0, attempt ^ 1)
    assert not search.found
    for mark in range(300):
        lie("one", mark, attempt)
    assert len(search.found) == searching.MAX_FOUND_PER_HOST
    for mark in range(300):
        lie(f"many {mark}", mark, attempt)
    assert len(search.found) == searching.MAX_FOUND


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 255), st.integers(0, 700), st.integers(0, 400))
def test_no_answer_breaks_a_search_or_gives_a_long_description(byte, place, padding):
    network, search, attempt = asked()
    answer = bytearray(
        HandshakePacket(PacketKind.ADVERT, PROTOCOL, attempt, bytes(8 + padding), wire_version=1 + place % 2).pack()
    )
    answer[place % len(answer)] = byte
    network.port(SERVER).send(bytes(answer), CLIENT, 0.0)
    search.poll(0.0)
    assert all(len(found.description) <= MAX_DESCRIPTION for found in search.found)
