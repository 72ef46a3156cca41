from itertools import pairwise

import pytest

from netcode.transport.conditioner import PROFILES, LinkProfile, MemoryNetwork, SimulatedLink
from tests.netcode.rigs import CLIENT, DEAD, LAN, SERVER


def ends(profile, seed=1, inbound=None):
    network = MemoryNetwork()
    return SimulatedLink(network.port(CLIENT), profile, seed, inbound), network.port(SERVER)


def deliveries(link, far, count=5000):
    """One datagram each way each millisecond: for each direction, (sent, arrived) in order of arrival."""
    out, back = [], []
    for ms in range(count + 300):
        if ms < count:
            link.send(b"%d" % ms, SERVER, ms / 1000)
            far.send(b"%d" % ms, CLIENT, ms / 1000)
        back += [(int(datagram), ms) for datagram, _ in link.receive(ms / 1000)]
        out += [(int(datagram), ms) for datagram, _ in far.receive(ms / 1000)]
    return out, back


@pytest.mark.parametrize(("name", "least", "most", "loss"), [("average", 30, 60, 0.01), ("bad", 100, 200, 0.05)])
def test_each_direction_has_the_profiles_delay_and_loss(name, least, most, loss):
    for direction in deliveries(*ends(PROFILES[name])):
        delays = [arrived - sent for sent, arrived in direction]
        assert (min(delays), max(delays)) == (least + 1, most)
        assert sum(delays) / len(delays) == pytest.approx((least + most) / 2, abs=2)
        assert 1 - len(delays) / 5000 == pytest.approx(loss, rel=0.35)
        assert any(later < earlier for (earlier, _), (later, _) in pairwise(direction))


def test_lan_passes_straight_through():
    assert deliveries(*ends(LAN), count=50) == ([(ms, ms) for ms in range(50)],) * 2


def test_a_seed_repeats_a_run():
    runs = [deliveries(*ends(PROFILES["bad"], seed), count=100) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_bursts_and_duplicates_in_unequal_directions():
    bursts = LinkProfile(0, 0, 0, burst_seconds=0.25, burst_every=1)
    out, back = deliveries(*ends(bursts, inbound=LinkProfile(0, 0, 0, duplicates=0.2)), count=2000)
    assert [sent for sent, _ in out] == [*range(750), *range(1000, 1750)]
    assert len(back) == pytest.approx(2400, abs=60)


def test_switching_profile_and_closing_lose_nothing_on_its_way():
    link, far = ends(LinkProfile(1, 1, 0))
    link.send(b"slow", SERVER, 0.0)
    link.set_profile(LAN, inbound=DEAD)
    link.send(b"quick", SERVER, 0.1)
    far.send(b"lost", CLIENT, 0.1)
    assert link.receive(0.2) == []
    assert far.receive(0.2) == [(b"quick", CLIENT)]
    link.close()
    link.send(b"too late", SERVER, 0.3)
    assert far.receive(0.3) == [(b"slow", CLIENT)]
