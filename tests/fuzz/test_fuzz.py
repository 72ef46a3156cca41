"""A few seeds of each fuzzer."""

import random

import pytest

from tests.fuzz import rogue_biome, rogue_client, rogue_replay, rogue_server
from tests.fuzz.decoders import DECODERS
from tests.fuzz.values import damaged

NESTED = [b"a = " + b"[" * 5000, b"[" * 5000, b"\x91" * 5000, b"[" + b"a." * 2000 + b"a]"]
HUGE = [b"a = " + b"9" * 5000, b"npcs = 0x" + b"f" * 5000, b"9" * 5000]
HUGE += [b"\xdd\xff\xff\xff\xff", b"\xdf\xff\xff\xff\xff", b"\xc6\xff\xff\xff\xff"]


@pytest.mark.parametrize("name", DECODERS)
def test_a_decoder_survives_damage_noise_deep_nests_and_huge_numbers(name):
    (read, samples), dice = DECODERS[name], random.Random(name)
    samples = samples()
    for data in [b"", *samples, *NESTED, *HUGE]:
        read(data)
    for _ in range(100):
        read(damaged(dice.choice(samples), dice))
        read(dice.randbytes(dice.choice([1, 12, 100, 1200])))


def test_no_server_crashes_a_client():
    assert sum(rogue_server.trial(seed) for seed in range(20)) > 300


def test_no_recording_crashes_a_viewer():
    frames = [rogue_replay.trial(seed) for seed in range(24)]
    assert min(frames) == 0 < max(frames)  # some are refused, and some play


def test_a_biome_is_refused_at_the_start_or_can_be_played():
    assert any(rogue_biome.trial(seed) for seed in range(5))


def test_no_client_crashes_a_server_or_puts_nan_in_its_world():
    assert sum(rogue_client.trial(seed) for seed in range(3)) > 1000
