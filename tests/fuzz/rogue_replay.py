"""Recordings whose checksums are right and whose contents are not. A viewer must play each one, or refuse it."""

import random
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import numpy as np

from game.client.prediction.controls import Control, Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.replay.container import ChunkKind, Unreadable
from tests.fuzz.values import REAL, WHOLE, WORDS, damaged
from tests.support.recordings import VERSION_1, VERSION_2, Audience, tampered

_PACKED = {"tuning", "rules", "biome"}  # msgpack within msgpack
_KINDS = [ChunkKind.PLANET] * 3 + [ChunkKind.VISIT, ChunkKind.BREAKS] * 2 + [ChunkKind.HEADER, ChunkKind.SPAN]
_CAMERAS = [action for action in SpectatorAction if action.name.endswith("_CAMERA")]


def warm_up():
    watch(VERSION_2, random.Random(0))


def trial(seed, show=None):
    """Returns how many frames were played. `show(frame, now)` may draw each."""
    dice = random.Random(seed)

    def change(content):
        for _ in range(dice.choice([1, 1, 3])):
            _change_somewhere(content, dice)

    data = tampered(VERSION_2 if dice.random() < 0.85 else VERSION_1, dice.choice(_KINDS), change)
    with tempfile.TemporaryDirectory() as folder, suppress(Unreadable):
        (path := Path(folder, "rogue.wfreplay")).write_bytes(data)
        return watch(path, dice, show)
    return 0


def watch(path, dice, show=None, seeks=5, frames=3):
    audience = Audience(path)
    with closing(audience.replay_player):
        for _ in range(seeks):
            audience.playhead.seek(dice.uniform(0, audience.playhead.last))
            pressed = {Control.TOGGLE_AUDIT} if dice.random() < 0.2 else set()
            controls = Controls(pressed=pressed, spectator=SpectatorInput(pressed=[dice.choice(_CAMERAS)]))
            for frame in range(frames):
                scene = audience.advance(0.2, None if frame else controls)
                assert np.isfinite(scene.viewpoint.position).all()
                if show:
                    show(audience.frame, audience.now)
    return seeks * frames


def _change_somewhere(holder, dice):
    """Walk down from a map or a list, and change or drop one value."""
    if not holder:
        return
    key = dice.choice(list(holder)) if isinstance(holder, dict) else dice.randrange(len(holder))
    value = holder[key]
    if dice.random() < 0.05:
        del holder[key]
    elif key in _PACKED and isinstance(value, bytes):
        with suppress(msgspec.DecodeError):
            _change_somewhere(unpacked := msgspec.msgpack.decode(value), dice)
            holder[key] = msgspec.msgpack.encode(unpacked)
    elif isinstance(value, dict | list):
        _change_somewhere(value, dice)
    elif isinstance(value, bytes):
        holder[key] = _changed_words(value, dice) if len(value) >= 4 and dice.random() < 0.9 else damaged(value, dice)
    else:
        holder[key] = dice.choice({int: [*WHOLE, dice.randrange(900)], float: REAL}.get(type(value), WORDS))


def _changed_words(data, dice):
    """Of the same size, so that it gets past the first check. A word is a float or an integer."""
    words = np.frombuffer(data[: len(data) // 4 * 4], "<u4").copy()
    with np.errstate(over="ignore"):
        real = np.float32(dice.choice([*REAL, dice.randrange(300)]) * dice.choice([1, 1, -1])).view("<u4")
    start = dice.randrange(len(words))
    words[start : start + dice.choice([1, 1, 3, 9, 10**6])] = dice.choice([real, real, dice.randrange(300), words[0]])
    return words.tobytes() + data[4 * len(words) :]
