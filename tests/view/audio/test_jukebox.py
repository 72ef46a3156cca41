"""The change from one biome's music to another's."""

import time

import pytest

from game.view.audio import jukebox
from game.view.audio.jukebox import TITLE_MUSIC, Jukebox
from game.view.audio.sound_defs import Layer, MusicScore, SoundDef, Stem


class Channel:
    def __init__(self):
        self.playing, self.gains = False, []

    def set(self, gain, _pitch):
        self.gains.append(gain)

    def play(self):
        self.playing = True

    def stop(self):
        self.playing = False


class Device:
    def __init__(self):
        self.channels = {}

    def load(self, file, loops):
        assert loops
        return self.channels.setdefault(file, Channel())

    def unload(self, file):
        assert not self.channels.pop(file).playing


def short_score(name):
    stem = Stem(SoundDef([Layer("sine", [440], 0.1)], -20), "root", "x", 1, [1.0, 1.0])
    return MusicScore(len(name), 0.5, 0.0, [[0]], {"first": stem, "second": stem})


def test_the_old_music_fades_out_and_is_freed_and_the_new_fades_in(monkeypatch):
    monkeypatch.setattr(jukebox, "load_score", short_score)
    device, now = Device(), 0.0
    player = Jukebox(device)
    player.follow(0.0, 1.0, now)
    old = list(device.channels.values())
    assert (player._piece.name, [channel.playing for channel in old]) == (TITLE_MUSIC, [True, True])

    while player._piece.name != "new":
        time.sleep(0.001)  # for the thread that renders
        player.choose("new")
        player.follow(0.0, 1.0, now := now + 0.1)
    for _ in range(20):
        player.follow(0.0, 1.0, now := now + 0.1)
    new = list(device.channels.values())
    assert [channel.playing for channel in old + new] == [False, False, True, True]
    assert old[0].gains == sorted(old[0].gains, reverse=True)
    assert new[0].gains == sorted(new[0].gains)
    assert (old[0].gains[-1], new[0].gains[0], new[0].gains[-1]) == pytest.approx((0.0, 0.0, 1.0), abs=0.1)
