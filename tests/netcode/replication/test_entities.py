import heapq
import random
from typing import Annotated

import numpy as np
import pytest

from netcode.jit.records import Bits
from netcode.replication import command_buffer
from netcode.replication.baselines import age_masks, read_entities, write_entities
from netcode.replication.entities import RING, new_stream
from netcode.replication.priority import rank
from netcode.replication.row_cache import new_row_cache

SLOTS, INTERVAL = 12, 2


class Walker:
    x: Annotated[int, Bits(20, signed=True)]
    y: Annotated[int, Bits(20, signed=True)]


class End:
    def __init__(self):
        self.stream, self.rows = new_stream(Walker, SLOTS)
        self.sent_masks, self.cache = np.zeros(SLOTS, np.int64), new_row_cache(1, SLOTS)

    def write(self, order, tick, acked=0, room=200):
        buffer = np.zeros(room, np.uint8)
        age_masks(self.sent_masks, 1)
        bits = write_entities(
            buffer, 0, 8 * room, self.stream, self.sent_masks, acked, order, tick, INTERVAL, self.cache, 0
        )
        return np.frombuffer(buffer[: (bits + 7) // 8].tobytes(), np.uint8)


@pytest.mark.parametrize("start", [0, 2**15 - 100, 2**16 - 100, 2**32 - 100])
@pytest.mark.parametrize("loss", [0.0, 0.3, 0.9])
def test_every_row_that_arrives_is_the_senders_under_loss_and_reordering(start, loss):
    rng, server, client = random.Random(start), End(), End()
    truth, under_way, acks, newest, checked = {}, [], [], start, 0
    places = np.zeros((SLOTS, 2), np.int64)
    for tick in range(start + INTERVAL, start + 1200, INTERVAL):
        places += [[rng.randint(-40, 40), rng.randint(-40, 40)] for _ in range(SLOTS)]
        server.stream.states[tick % RING] = truth[tick] = places.copy()
        acked = sum(1 << (tick - sent) // INTERVAL for heard, sent in acks[-60:] if tick - 100 < sent and heard <= tick)
        packet = server.write(np.array(rng.sample(range(SLOTS), 8)), tick, acked, room=30)
        if rng.random() >= loss:
            heapq.heappush(under_way, (tick + rng.randint(0, 12), tick, packet, np.flatnonzero(server.sent_masks & 1)))

        while under_way and under_way[0][0] <= tick:
            _, sent, packet, slots = heapq.heappop(under_way)
            age_masks(client.sent_masks, max(sent - newest, 0) // INTERVAL)
            newest = max(newest, sent)
            lateness = (newest - sent) // INTERVAL
            assert read_entities(packet, 0, client.stream, client.sent_masks, sent, lateness, INTERVAL) > 0
            assert np.flatnonzero(client.sent_masks >> lateness & 1).tolist() == slots.tolist()
            assert client.stream.states[sent % RING, slots].tolist() == truth[sent][slots].tolist()
            checked += len(slots)
            acks.append((tick + rng.randint(1, 12), sent))
    assert checked > 100


def test_an_acknowledged_baseline_shrinks_a_row_and_a_missing_one_is_noticed():
    server = End()
    server.rows[:] = 400_000, -400_000
    first = server.write(np.arange(SLOTS), 2)
    second = server.write(np.arange(SLOTS), 4, acked=0b10)
    assert len(second) < len(first) / 5
    stranger = End()
    assert read_entities(second, 0, stranger.stream, stranger.sent_masks, 4, 0, INTERVAL) == -1


@pytest.mark.parametrize("is_full", [False, True])
def test_clients_that_share_a_cache_get_the_bytes_that_each_would_get_alone(is_full):
    rng, shared = np.random.default_rng(0), End()
    masks = np.zeros((4, SLOTS), np.int64)
    for tick in range(INTERVAL, 40, INTERVAL):
        shared.stream.states[tick % RING] = rng.integers(-999, 999, (SLOTS, 2))
        for sent_masks, acked in zip(masks, (0b10, 0b100, 0b110, 0), strict=True):
            alone, order = End(), rng.permutation(SLOTS)[:9]
            alone.stream, alone.sent_masks, shared.sent_masks = shared.stream, sent_masks.copy(), sent_masks
            if is_full:
                shared.cache.store.used = 8 * len(shared.cache.store.data)
            assert shared.write(order, tick, acked).tobytes() == alone.write(order, tick, acked).tobytes()


def test_each_entity_is_sent_as_often_as_its_gain_asks():
    gains, priorities, order = np.array([0.25, 0.0, 3.0, 0.5]), np.zeros(4), np.zeros(4, np.int64)
    sent = []
    for _ in range(8):
        chosen = order[: rank(priorities, gains, order)]
        priorities[chosen] = 0.0
        sent.append(chosen.tolist())
    assert sent == [[2], [2, 3], [2], [2, 0, 3]] * 2


def test_what_is_left_out_goes_first_next_time():
    gains, priorities, order = np.array([1.5, 1.0]), np.zeros(2), np.zeros(2, np.int64)
    sent = []
    for _ in range(4):
        rank(priorities, gains, order)
        priorities[order[0]] = 0.0
        sent.append(int(order[0]))
    assert sent == [0, 1, 0, 1]


def test_a_command_buffer_gives_one_command_a_tick_and_the_first_copy_stands():
    buffers, row = command_buffer.new_command_buffers(1, 1), np.zeros(1, np.int64)
    command_buffer.reset(buffers, 0, 99)
    command_buffer.offer(buffers, 0, np.array([[7], [8]]), 100, 100)
    command_buffer.offer(buffers, 0, np.array([[1], [9]]), 101, 100)
    command_buffer.offer(buffers, 0, np.array([[5]]), 100 + command_buffer.AHEAD, 100)
    assert command_buffer.report_arrivals(buffers.arrivals[0]) == (102, 100, 0)
    taken = [(command_buffer.take(buffers, 0, tick, row), int(row[0])) for tick in range(100, 105)]
    assert taken == [(0, 7), (0, 8), (0, 9), (1, 9), (2, 9)]
    command_buffer.offer(buffers, 0, np.array([[3]]), 103, 105)
    assert command_buffer.report_arrivals(buffers.arrivals[0]) == (103, 103, -2)
