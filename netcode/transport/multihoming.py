"""A server's port, which answers each peer from the address that the peer called.

Left to itself, a system with several addresses picks the source of a datagram by its routes. A NAT or a firewall on
the peer's side then drops the answer, since it comes from an address that nobody asked.
"""

import ipaddress
import select
import socket
import sys
from contextlib import suppress
from functools import lru_cache
from struct import Struct
from typing import Any, cast

from netcode.discovery.lan import interfaces
from netcode.transport.packets import MAX_DATAGRAM
from netcode.transport.udp import Address, NetworkError, UdpPort, bound_socket

_IP_PKTINFO = 26 if sys.platform == "darwin" else 8  # `socket` has it only from Python 3.12
_IN_PKTINFO = Struct("=I4s4s")  # the interface, the source to send from, the destination that was received
_IN6_PKTINFO = Struct("=16sI")  # the address, the interface
_IPV4_MAPPED = bytes(10) + b"\xff\xff"
_LINK_LOCAL = b"\xfe\x80"
_CONTROL_BYTES = 64

_Control = tuple[int, int, bytes]  # a level, a type, and data


class _Caller(tuple[Any, ...]):
    """A peer's address that knows the way back. It equals the plain address, so only the port sees a difference."""

    way_back: Any

    @classmethod
    def at(cls, address: Address, way_back: object) -> Address:
        caller = cls(address)
        caller.way_back = way_back
        return cast(Address, caller)


class PacketInfoPort(UdpPort):
    """For Linux and macOS, where a control message tells each datagram's destination and sets the answer's source."""

    def __init__(self, bound: socket.socket) -> None:
        super().__init__(bound)
        if _is_wildcard(self.address):
            if bound.family == socket.AF_INET6:
                bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, True)
            else:
                bound.setsockopt(socket.IPPROTO_IP, _IP_PKTINFO, True)

    def _read(self) -> tuple[bytes, Address]:
        datagram, controls, _, address = self._socket.recvmsg(MAX_DATAGRAM + 1, _CONTROL_BYTES)
        return datagram, _caller_of(address, controls[0]) if controls else address

    def _write(self, datagram: bytes, address: Address) -> None:
        if isinstance(address, _Caller):
            self._socket.sendmsg([datagram], [address.way_back], 0, address)
        else:
            self._socket.sendto(datagram, address)


class SocketPerAddressPort(UdpPort):
    """For Windows, where Python has no `recvmsg`. The wildcard socket gets broadcasts, and any address added later."""

    def __init__(self, bound: socket.socket) -> None:
        address = bound.getsockname()
        self._specific: list[UdpPort] = []
        if _is_wildcard(address):
            bound.close()  # it has shown that the port is free, but being exclusive it would keep our own sockets out
            bound = bound_socket(address, exclusive=False)
            for interface in interfaces():
                if interface.address.version == 4 or bound.family == socket.AF_INET6:
                    with suppress(NetworkError):  # an adapter that is down has an address all the same
                        self._specific.append(UdpPort(bound_socket(interface.at(interface.address.ip, address[1]))))
        super().__init__(bound)

    def receive(self, now: float) -> list[tuple[bytes, Address]]:
        received = super().receive(now)
        for port in self._specific:
            received += [(datagram, _Caller.at(address, port)) for datagram, address in port.receive(now)]
        return received

    def wait(self, timeout: float) -> bool:
        readable, _, _ = select.select([self, *self._specific], [], [], max(0.0, timeout))
        return bool(readable)

    def close(self) -> None:
        super().close()
        for port in self._specific:
            port.close()

    def _write(self, datagram: bytes, address: Address) -> None:
        port = address.way_back if isinstance(address, _Caller) else self
        port._socket.sendto(datagram, address)


ServerPort: type[UdpPort] = SocketPerAddressPort if sys.platform == "win32" else PacketInfoPort


def _is_wildcard(address: Address) -> bool:
    return ipaddress.ip_address(address[0]).is_unspecified


@lru_cache(maxsize=1024)
def _caller_of(address: Address, received: _Control) -> Address:
    return _Caller.at(address, _source_control(received))


def _source_control(received: _Control) -> _Control:
    """The control message that makes a received destination the source. The routes still choose the interface."""
    level, _, info = received
    if level == socket.IPPROTO_IP:
        _, _, called = _IN_PKTINFO.unpack(info)
    else:
        called, interface = _IN6_PKTINFO.unpack(info)
        if not called.startswith(_IPV4_MAPPED):
            interface = interface if called.startswith(_LINK_LOCAL) else 0
            return socket.IPPROTO_IPV6, socket.IPV6_PKTINFO, _IN6_PKTINFO.pack(called, interface)
    # macOS hands a mapped address to its IPv4 code, which reads only IPv4's control message.
    return socket.IPPROTO_IP, _IP_PKTINFO, _IN_PKTINFO.pack(0, called[-4:], bytes(4))
