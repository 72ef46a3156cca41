"""Real sockets on loopback; fakes wherever another interface, a name server or Windows would be needed."""

import errno
import socket
from contextlib import closing
from unittest.mock import Mock

import pytest

from netcode.security.identity import Identity
from netcode.transport.dialer import Dialer
from netcode.transport.listener import Listener
from netcode.transport.udp import MAX_READS, NetworkError, UdpPort, describe, resolve

PEER = ("192.0.2.2", 5)


def has_ipv6():
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.bind(("::1", 0))
    except OSError:
        return False
    return True


@pytest.fixture
def names(monkeypatch):
    numeric_only = socket.getaddrinfo

    def look_up(host, port, **options):
        hosts = ["2001:db8::7", "192.0.2.7"] if host == "party.example" else [host]
        return [row for each in hosts for row in numeric_only(each, port, flags=socket.AI_NUMERICHOST, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.fixture
def fake_socket(monkeypatch):
    fake = Mock()
    monkeypatch.setattr(socket, "socket", Mock(return_value=fake))
    return fake


@pytest.mark.parametrize(
    "host", ["127.0.0.1", pytest.param("::1", marks=pytest.mark.skipif(not has_ipv6(), reason="no IPv6 loopback"))]
)
def test_a_conversation_over_real_sockets(host):
    with closing(UdpPort.listen(host, 0)) as server, closing(UdpPort.towards(server.address)) as client:
        assert client.address[0] == host
        assert not server.wait(0)
        for junk in (bytes(5000), b""):
            client.send(junk, server.address, 0.0)
        assert server.wait(5)
        listener = Listener(server, Identity.generate(), 1)
        dialer = Dialer(client, server.address, Identity.generate(), 1, b"hello", 0.0)
        connection, messages = None, []
        for tick in range(300):
            now = tick / 60
            dialer.poll(now)
            if dialer.connection:
                dialer.connection.flush(now)
                if messages := dialer.connection.take_messages():
                    break
            server.wait(0.005)
            for joined in listener.poll(now):
                connection = joined.connection
                connection.send_message(joined.greeting * 20_000)
            if connection:
                connection.flush(now)
    assert messages == [b"hello" * 20_000]
    assert (listener.dropped["oversized"], listener.dropped["malformed"]) == (1, 1)


def test_a_port_in_use():
    with closing(UdpPort.listen("127.0.0.1", 0)) as first:
        number = first.address[1]
        with pytest.raises(NetworkError, match=f"port {number} is already in use"):
            UdpPort.listen("127.0.0.1", number)


@pytest.mark.parametrize("port", [-1, 65536])
def test_listening_on_an_impossible_port(port):
    with pytest.raises(NetworkError, match=f"{port} is not a port"):
        UdpPort.listen("127.0.0.1", port)


@pytest.mark.parametrize(
    ("code", "text"),
    [(errno.EACCES, "is reserved"), (errno.EADDRNOTAVAIL, "not an address of this"), (errno.ENOBUFS, "the cause")],
)
def test_other_failures_to_bind_are_explained(fake_socket, code, text):
    fake_socket.bind.side_effect = OSError(code, "the cause")
    with pytest.raises(NetworkError, match=text):
        UdpPort.listen("127.0.0.1", 80)
    fake_socket.close.assert_called_once()


def test_every_interface_is_dual_stack_or_else_ipv4(fake_socket):
    fake_socket.bind.side_effect = [OSError(errno.EADDRNOTAVAIL, "no IPv6"), None]
    UdpPort.listen(None, 9)
    fake_socket.setsockopt.assert_any_call(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
    assert [call.args[0][:2] for call in fake_socket.bind.call_args_list] == [("::", 9), ("0.0.0.0", 9)]


def test_a_port_in_use_is_no_reason_to_fall_back(fake_socket):
    fake_socket.bind.side_effect = [OSError(errno.EADDRINUSE, "in use"), None]
    with pytest.raises(NetworkError, match="already in use"):
        UdpPort.listen(None, 9)


@pytest.mark.parametrize(("target", "bound"), [(PEER, "0.0.0.0"), (("2001:db8::7", 5, 0, 0), "::")])
def test_a_client_of_a_remote_server_binds_every_interface(fake_socket, target, bound):
    UdpPort.towards(target)
    assert fake_socket.bind.call_args.args[0][:2] == (bound, 0)


def test_reading_goes_on_after_the_errors_of_windows():
    errors = [ConnectionResetError(), OSError(10040, "message too long")]
    port = UdpPort(Mock(recvfrom=Mock(side_effect=[*errors, (b"next", PEER), BlockingIOError()])))
    oversized, following = port.receive(0.0)
    assert len(oversized[0]) > 1200
    assert following == (b"next", PEER)


@pytest.mark.parametrize("endless", [{"return_value": (b"x", PEER)}, {"side_effect": ConnectionResetError}])
def test_reads_are_capped(endless):
    recvfrom = Mock(**endless)
    UdpPort(Mock(recvfrom=recvfrom)).receive(0.0)
    assert recvfrom.call_count == MAX_READS


def test_a_failed_send_is_a_lost_datagram():
    sendto = Mock(side_effect=OSError(errno.ENETUNREACH, "unplugged"))
    port = UdpPort(Mock(sendto=sendto))
    for datagram in (b"x", b"y"):
        port.send(datagram, PEER, 0.0)
    assert [call.args for call in sendto.call_args_list] == [(b"x", PEER), (b"y", PEER)]


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("192.0.2.1", "192.0.2.1:7"),
        (" 192.0.2.1:65535\n", "192.0.2.1:65535"),
        ("party.example", "192.0.2.7:7"),
        ("party.example:9", "192.0.2.7:9"),
        ("2001:db8::9", "[2001:db8::9]:7"),
        ("[::1]", "[::1]:7"),
        ("[::1]:9", "[::1]:9"),
    ],
)
def test_resolve(names, text, address):
    assert describe(resolve(text, 7)) == address


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[(f"party.example:{port}", "is not a port") for port in ("", "0", "65536", "-1", "x", "²", "9" * 5000)],
        *[(text, "has no host") for text in ("", ":9", "[]")],
        *[(text, "write IPv6 as") for text in ("[::1", "[::1]9")],
        *[(text, "is unknown") for text in ("nowhere.example", "a..b", "x" * 300)],
    ],
    ids=lambda value: value[:20],
)
def test_resolve_explains_a_bad_address(names, text, message):
    with pytest.raises(NetworkError, match=message):
        resolve(text, 7)


def test_an_ipv4_peer_of_a_dual_stack_socket_is_described_plainly():
    assert describe(("::ffff:192.0.2.2", 5, 0, 0)) == "192.0.2.2:5"


def test_a_high_port_that_windows_denies_is_not_blamed_on_privileges(fake_socket):
    fake_socket.bind.side_effect = OSError(errno.EACCES, "Access denied")
    with pytest.raises(NetworkError, match="already in use, or reserved"):
        UdpPort.listen(None, 50_000)
    fake_socket.bind.assert_called_once()
