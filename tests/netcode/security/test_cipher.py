import random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from netcode.security.cipher import Opener, Sealer
from netcode.transport.packets import Dropped, PacketKind

KEY = bytes(range(32))


def outcome(opener, datagram):
    try:
        sequence = opener.open(datagram)[1]
    except Dropped as drop:
        return drop.cause
    opener.accept(sequence)
    return sequence


def test_the_nonce_is_the_whole_counter_though_only_its_low_bits_travel():
    datagram = Sealer(KEY, 2**32 + 5).seal(PacketKind.DATA, b"body")
    header, nonce = bytes.fromhex("08 05000000"), bytes.fromhex("00000000 05000000 01000000")
    assert datagram == header + ChaCha20Poly1305(KEY).encrypt(nonce, b"body", header)


def test_every_flipped_bit_is_a_forgery_and_leaves_the_window_alone():
    datagram, opener = Sealer(KEY).seal(PacketKind.DATA, b"body"), Opener(KEY)
    for bit in range(8 * len(datagram)):
        flipped = (int.from_bytes(datagram) ^ 1 << bit).to_bytes(len(datagram))
        assert outcome(opener, flipped) == "forged"
    assert outcome(opener, datagram) == 0


@pytest.mark.parametrize("first", [0, 2**32 - 300])
def test_the_window_agrees_with_a_set_of_the_last_256(first):
    rng, sealer, opener = random.Random(1), Sealer(KEY, first), Opener(KEY, first)
    datagrams = [sealer.seal(PacketKind.DATA, b"") for _ in range(3000)]
    accepted = set()
    for front in [*range(1000), *range(2000, 3000)]:
        index = max(0, front - rng.choice([0, 0, 1, 255, 256, 257, rng.randrange(300)]))
        fresh = index not in accepted and index > max(accepted, default=0) - 256
        assert outcome(opener, datagrams[index]) == (first + index if fresh else "replayed")
        if fresh:
            accepted.add(index)
