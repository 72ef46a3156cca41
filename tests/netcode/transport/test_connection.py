import random
import struct
from contextlib import suppress

import pytest

from netcode.security.cipher import Sealer
from netcode.transport.conditioner import PROFILES, LinkProfile
from netcode.transport.connection import ACKED_PAYLOADS, MAX_PAYLOAD
from netcode.transport.disconnect import Disconnect, DisconnectCause
from netcode.transport.packets import Dropped, PacketKind
from tests.netcode.rigs import AWFUL, DEAD, LAN, TICK, UP_KEY, Pair, acked

EMPTY_HEADER = bytes(11)


def fragment(number, data):
    return struct.pack("<HH", number, len(data)) + data


def chatter(pair, seconds, tick=TICK):
    """A client at 60 Hz and a server at 30 Hz; yields each tick."""
    every = round(TICK / tick)
    for step in range(round(seconds / tick)):
        if step % every == 0:
            pair.client.send(b"command", pair.now)
        if step % (2 * every) == 0:
            pair.server.send(b"snapshot", pair.now)
        pair.step(tick)
        pair.client.take_payloads(), pair.server.take_payloads()
        yield


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("first", [0, 2**15 - 20, 2**16 - 20, 2**32 - 20])
def test_every_promise_holds_on_an_awful_link_across_counter_wraps(first, seed):
    rng, pair = random.Random(seed), Pair(AWFUL, seed, first)
    ends = (pair.client, pair.server)
    payloads, queued, acks = {end: [] for end in ends}, {end: [] for end in ends}, {end: set() for end in ends}
    for _ in range(400):
        for end in ends:
            if rng.random() < 0.3:
                queued[end].append(rng.randbytes(rng.choice([0, 1, 30, 30, 30, 1200, 4096])))
                end.send_message(queued[end][-1])
            payload = rng.randbytes(rng.choice([8, 300, MAX_PAYLOAD - 5, MAX_PAYLOAD]))
            acks[end] |= acked(end, payloads[end])
            payloads[end].append(payload)
            end.send(payload, pair.now)
        pair.step()
    pair.run(15)

    for end, peer in (ends, reversed(ends)):
        delivered = peer.take_payloads()
        assert peer.take_messages() == queued[end]
        assert len(set(delivered)) == len(delivered)
        assert len(acks[end]) > 200
        assert acks[end] | acked(end, payloads[end]) <= set(delivered) <= set(payloads[end])
    assert max(map(len, pair.up.sent + pair.down.sent)) == 1200
    assert set(pair.dropped) == {"replayed"}


def test_late_packets_are_delivered_and_acknowledged():
    pair = Pair(LinkProfile(0.1, 0.2, loss=0))
    acks = set()
    for number in range(200):
        pair.client.send(bytes([number]), pair.now)
        pair.step()
        acks |= acked(pair.client, range(number + 1))
    pair.run(1)
    arrived = [payload[0] for payload in pair.server.take_payloads()]
    assert arrived != sorted(arrived) == list(range(200))
    assert acks | acked(pair.client, range(200)) == set(range(200))
    assert pair.client.acked == 2**ACKED_PAYLOADS - 1


def test_an_empty_payload_is_delivered_and_a_keep_alive_is_not():
    pair = Pair()
    pair.client.send(b"", 0.0)
    pair.run(1)
    assert pair.server.take_payloads() == [b""]
    assert (pair.client.acked, pair.server.acked) == (1, 0)


def test_an_ack_counts_though_the_packet_that_first_carried_it_was_lost():
    pair = Pair()
    pair.server.send(b"snapshot", 0.0)
    pair.client.receive(pair.down.sent[0], 0.0)
    pair.client.send(b"lost", 0.0), pair.client.send(b"arrives", 0.0)
    pair.server.receive(pair.up.sent[1], 0.0)
    assert pair.server.acked == 1


def test_has_messages_holds_until_all_are_taken():
    pair, taken = Pair(), []
    assert not pair.server.has_messages
    for _ in range(600):  # more than one call takes
        pair.client.send_message(b"x")
    pair.run(1)
    while pair.server.has_messages:
        taken += pair.server.take_messages()
    assert len(taken) == 600


def test_a_payload_over_the_limit_is_the_callers_error():
    with pytest.raises(ValueError, match="over the limit"):
        Pair().client.send(bytes(MAX_PAYLOAD + 1), 0.0)


def test_small_messages_share_the_packet_of_a_payload():
    pair = Pair()
    messages = [b"%d" % number for number in range(100)]
    for message in messages:
        pair.client.send_message(message)
    pair.client.send(b"command", 0.0)
    pair.run(TICK)
    assert len(pair.up.sent) == 1
    assert pair.server.take_messages() == messages


def test_only_sixteen_fragments_go_out_until_the_peer_acknowledges():
    pair = Pair(DEAD)
    pair.server.send_message(bytes(100_000))
    pair.run(3)
    assert sum(len(datagram) > 100 for datagram in pair.down.sent) == 16
    pair.link.set_profile(LAN)
    pair.run(1)
    assert pair.client.take_messages() == [bytes(100_000)]


def test_the_largest_message_crosses_a_bad_link_with_little_waste():
    pair, message = Pair(PROFILES["bad"]), random.Random(0).randbytes(256 * 1024)
    pair.server.send_message(message)
    pair.run(5)
    assert pair.client.take_messages() == [message]
    assert pair.server.stats.bytes_sent < 1.5 * len(message)


@pytest.mark.parametrize(("sender", "receiver", "limit"), [("client", "server", 4096), ("server", "client", 2**18)])
def test_a_message_over_the_limit_closes_both_ends_with_the_reason(sender, receiver, limit):
    pair = Pair()
    sender, receiver = getattr(pair, sender), getattr(pair, receiver)
    sender.send_message(bytes(limit))
    sender.send_message(bytes(limit + 1))
    pair.run(2)
    assert receiver.take_messages() == [bytes(limit)]
    assert receiver.closed.cause is DisconnectCause.MESSAGE_TOO_LONG
    assert f"{limit + 1:,} bytes" in receiver.closed.text
    assert sender.closed == receiver.closed


def test_the_backlog_is_bounded_but_traffic_is_not():
    pair = Pair()
    for _ in range(20):
        pair.server.send_message(bytes(200_000))
        pair.run(0.5)
        assert len(pair.client.take_messages()) == 1
    for _ in range(20):
        pair.server.send_message(bytes(200_000))
    pair.step()
    assert pair.server.closed.cause is pair.client.closed.cause is DisconnectCause.BACKLOG_FULL


def test_payloads_that_nobody_takes_are_bounded_and_not_acknowledged():
    pair = Pair()
    acks = set()
    for number in range(1100):
        pair.client.send(b"x", pair.now)
        pair.step()
        acks |= acked(pair.client, range(number + 1))
    assert len(pair.server.take_payloads()) == 1024
    assert acks == set(range(1024))


def test_messages_that_nobody_takes_wait_at_the_sender():
    pair = Pair()
    for _ in range(8):
        pair.server.send_message(bytes(2**18))
        pair.run(0.5)
    assert len(pair.client.take_messages()) == 4
    pair.run(3)
    assert len(pair.client.take_messages()) == 4


@pytest.mark.parametrize(
    ("profile", "rtt", "jitter", "loss"), [("lan", 0, 0, 0), ("average", 0.09, 0.01, 0.01), ("bad", 0.3, 0.033, 0.05)]
)
def test_stats_match_the_link(profile, rtt, jitter, loss):
    # Two delays, each uniform over a width w, deviate from their mean sum by w/3 on average.
    pair, tick = Pair(PROFILES[profile], seed=3), TICK / 8
    history = [
        [(end.stats.rtt, end.stats.jitter, end.stats.loss) for end in (pair.client, pair.server)]
        for _ in chatter(pair, 60, tick)
    ]
    for end in zip(*history[len(history) // 3 :], strict=True):
        means = [sum(column) / len(column) for column in zip(*end, strict=True)]
        assert means[0] == pytest.approx(rtt + 2 * tick, abs=0.006)  # each way waits for a poll
        assert means[1] == pytest.approx(jitter, abs=0.004)
        assert means[2] == pytest.approx(loss, abs=0.3 * loss + 0.003)
    assert pair.client.stats.bytes_sent == sum(map(len, pair.up.sent))


def test_an_idle_connection_sends_ten_small_packets_a_second_and_knows_its_round_trip():
    pair = Pair(LinkProfile(0.05, 0.05, loss=0))
    pair.run(10)
    assert 80 <= len(pair.up.sent) <= 101
    assert set(map(len, pair.up.sent)) == {32}
    assert pair.server.stats.bytes_received == pytest.approx(32 * len(pair.up.sent), abs=32)
    assert pair.client.stats.rtt == pytest.approx(0.1 + 1.5 * TICK, abs=1.5 * TICK)


def test_a_claimed_hold_is_trusted_up_to_a_quarter_second():
    pair = Pair()
    pair.server.send(b"", 0.0)
    echo = struct.pack("<BHIBBH", 3, 0, 0, 0, 255, 0)
    pair.server.receive(Sealer(UP_KEY).seal(PacketKind.DATA, echo), 1.0)
    assert pair.server.stats.rtt == pytest.approx(0.75)


def test_a_closed_connection_says_why_and_falls_silent():
    pair = Pair()
    pair.server.send_message(b"last words")
    pair.server.close("Kicked", 0.0)
    pair.run(1)
    sent = len(pair.up.sent + pair.down.sent)
    assert pair.server.closed == Disconnect(DisconnectCause.CLOSED_HERE, "Kicked")
    assert pair.client.closed == Disconnect(DisconnectCause.CLOSED_BY_PEER, "Kicked")
    assert pair.client.take_messages() == [b"last words"]
    pair.client.send(b"anyone?", pair.now)
    pair.run(1)
    assert len(pair.up.sent + pair.down.sent) == sent


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("Zoë\x1b[2J\n\u202e李雷", "Zoë [2J  李雷"),
        ("李" * 999, "李" * 170),
        ("", "The other side closed the connection."),
    ],
)
def test_the_peers_reason_is_one_printable_line(reason, shown):
    pair = Pair()
    pair.server.close(reason, 0.0)
    pair.step()
    assert pair.client.closed.text == shown


@pytest.mark.parametrize(
    "body",
    [
        b"",
        EMPTY_HEADER[:-1],
        struct.pack("<BHIBBH", 4, 0, 0, 0, 0, 9) + b"short",
        struct.pack("<BHIBBH", 4, 0, 0, 0, 0, 2) + b"ok" + b"\0",
        EMPTY_HEADER + fragment(0, b""),
        EMPTY_HEADER + fragment(0, b"cut off")[:-1],
        EMPTY_HEADER + fragment(0, b"\1\0\0\0x") + fragment(128, b"beyond the window"),
        EMPTY_HEADER + fragment(0, b"x") * 17,
    ],
)
def test_an_authentic_but_malformed_packet_delivers_nothing(body):
    server = Pair().server
    with pytest.raises(Dropped, match="malformed"):
        server.receive(Sealer(UP_KEY).seal(PacketKind.DATA, body), 1.0)
    assert server.take_payloads() == server.take_messages() == []
    assert server.silence(1.0) == 1.0


def test_no_authentic_packet_breaks_a_connection():
    rng, pair = random.Random(5), None
    for _ in range(8000):
        if pair is None or pair.server.closed:
            pair, sealer, sent = Pair(), Sealer(UP_KEY), 0
        pair.now += TICK
        pair.server.send_message(b"message")
        pair.server.send(b"snapshot", pair.now)
        sent += 1
        ack = (sent + rng.randint(-300, 5)) % 2**16
        body = struct.pack("<BH", rng.randrange(256), ack) + rng.randbytes(6) + b"\2\0hi"
        for _ in range(rng.randrange(3)):
            body += fragment(rng.randrange(140), bytes(rng.choices([0, 0, 0, 1], k=rng.randrange(9))))
        body = rng.choice([body, body, body[: rng.randrange(len(body))], rng.randbytes(rng.randrange(40))])
        with suppress(Dropped):
            pair.server.receive(
                sealer.seal(PacketKind.CLOSE if rng.random() < 0.002 else PacketKind.DATA, body), pair.now
            )
        assert pair.server.acked < 1 << sent
        assert 0 <= pair.server.stats.rtt <= 2.1
        assert 0 <= pair.server.stats.loss <= 1
