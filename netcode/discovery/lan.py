"""This computer's network interfaces: the addresses that others can reach, and the ports that a search needs."""

import os
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface
from typing import NamedTuple

import ifaddr

from netcode.discovery.search import Outlet
from netcode.transport.udp import Address, Port, UdpPort

NO_SEARCH = "WONDERFALL_NO_SEARCH"
"""While this environment variable is set, a search gets no port at all. The tests set it."""

_ALL_NODES = "ff02::1"
_MAX_OUTLETS = 64
# Adapters of containers, virtual machines and VPNs: how their names begin on Linux and macOS, or a word of their
# description on Windows.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|cni|docker|feth|incus|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hamachi|nordlynx|tailscale|tunnel|virtual|vpn|wintun|wireguard",
    re.IGNORECASE,
)


class Interface(NamedTuple):
    address: IPv4Interface | IPv6Interface
    scope: int = 0  # of an IPv6 link-local address
    virtual: bool = False

    def at(self, host: object, port: int) -> Address:
        return (str(host), port) if self.address.version == 4 else (str(host), port, 0, self.scope)

    def everyone(self) -> str | None:
        """The broadcast or multicast address of its link. A subnet's own broadcast address needs no default route."""
        address = self.address
        if address.version == 6:
            return _ALL_NODES if address.is_link_local else None
        if address.ip.is_loopback:
            return str(address.ip)
        return str(address.network.broadcast_address) if address.network.num_addresses > 2 else None


def interfaces() -> list[Interface]:
    """This computer's interfaces: IPv4 before IPv6, and loopback before the others."""
    found = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            virtual = bool(_VIRTUAL.search(adapter.nice_name))
            for each in adapter.ips:
                # Windows gives 255 for a prefix length that it does not know.
                if isinstance(each.ip, str):
                    found.append(Interface(IPv4Interface((each.ip, min(each.network_prefix, 32))), 0, virtual))
                else:
                    host, _, scope = each.ip
                    found.append(Interface(IPv6Interface((host, min(each.network_prefix, 128))), scope, virtual))
    return sorted(found, key=lambda each: (each.address.version, not each.address.ip.is_loopback))


def own_addresses(port: int) -> list[Address]:
    """The addresses at which others can reach this port, the likeliest first. It sends nothing."""
    # An IPv6 link-local address is of no use without the name of the client's own interface.
    usable = [each for each in interfaces() if not (each.address.ip.is_loopback or each.scope)]
    return [(str(each.address.ip), port) for each in sorted(usable, key=_unlikeliness)]


def _unlikeliness(interface: Interface) -> tuple[int, bool, bool, bool]:
    """A virtual adapter is kept: friends may meet on a VPN, and Hyper-V can take over the real address."""
    host, network = interface.address.ip, interface.address.network
    # A computer has the first address of the networks that it makes for its own virtual machines.
    is_gateway = int(host) - int(network.network_address) == 1
    return host.version, host.is_link_local, interface.virtual, is_gateway


def open_outlets(ports: Sequence[int]) -> list[Outlet]:
    """Open a socket on each usable interface, to search for servers on these port numbers."""
    outlets: list[Outlet] = []
    for interface in [] if os.environ.get(NO_SEARCH) else interfaces():
        if (everyone := interface.everyone()) and len(outlets) < _MAX_OUTLETS:
            with suppress(OSError):
                outlets.append(Outlet(_open(interface), [interface.at(everyone, port) for port in ports]))
    return outlets


def _open(interface: Interface) -> Port:
    is_ipv4 = interface.address.version == 4
    udp = socket.socket(socket.AF_INET if is_ipv4 else socket.AF_INET6, socket.SOCK_DGRAM)
    try:
        if is_ipv4:
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
        else:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, interface.scope)
        udp.bind(interface.at(interface.address.ip, 0))
    except OSError:
        udp.close()
        raise
    return UdpPort(udp)
