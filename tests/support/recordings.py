"""Matches that are recorded, and viewers that are driven by hand."""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from msgspec import msgpack
from msgspec.structs import replace

from game.client.background import at_once
from game.client.prediction.controls import Controls
from game.client.replay.player import ReplayPlayer
from game.core.shapes import icosphere_grid
from game.planet import catalogue, generate, sizes, terrain
from game.planet.biome import load_biome
from game.replay.container import PREAMBLE, chunks_of, pack_chunk, read_chunk
from game.server.recording.file import Destination
from game.server.recording.recorder import Recorder
from game.server.server import ServerServices
from game.sim.limits import TICK
from tests.support.stepper import RULES, Match

VERSION_1 = Path(__file__).parents[1] / "releases" / "0.1.0" / "version_1.wfreplay"
VERSION_2 = VERSION_1.with_name("version_2.wfreplay")
"""Never record them again: that every later release plays these very files is the format's promise."""


def recorded_match(path, most_bytes=10**9, **options):
    """A match and its recorder, which the caller closes."""
    recorder = Recorder(RULES, Destination(path, most_bytes))
    return Match(services=ServerServices(recorder=recorder), **options), recorder


def tampered(path, kind, change):
    """The bytes of a recording with every chunk of one kind changed, and checksums to match."""
    parts = [path.read_bytes()[: len(PREAMBLE)]]
    with path.open("rb") as file:
        for chunk in list(chunks_of(file)):
            plain = read_chunk(file, chunk) if chunk.plain else b""
            if chunk.kind == kind:
                change(content := msgpack.decode(plain))
                plain = msgpack.encode(content)
            parts.append(pack_chunk(chunk.kind, chunk.moment, plain))
    return b"".join(parts)


class Audience:
    """A viewer on a manual clock."""

    def __init__(self, path, ends=False, background=at_once):
        self.replay_player, self.now, self.frame = ReplayPlayer(path, ends, background), 0.0, None
        self.playhead = self.replay_player.playhead

    def advance(self, seconds=TICK, controls=None):
        """Returns the scene."""
        self.now += seconds
        self.frame = self.replay_player.advance(self.now, controls or Controls())
        return self.frame.scene

    def at(self, moment):
        self.playhead.seek(moment)
        return self.advance(0.0)

    def ticks(self):
        """The scene of every tick from here on, with the cameras running in real time."""
        self.playhead.paused = True
        yield self.advance()
        while not self.playhead.at_end:
            self.playhead.step(forwards=True)
            yield self.advance()


@contextmanager
def other_generation(subdivisions=3):
    """Planets as another release might make them: small, coarse, bare, and with props that are numbered otherwise."""
    ornaments = catalogue.ornaments
    small = sizes.SizeTable([sizes.PlanetSize(seats=128, radius=44.0, checkpoints=1, live_zones=2, zones=2)])

    def bare(name):
        usual = load_biome(name)
        anchors = replace(usual.anchors, spacing=90.0, chain_spacing=90.0)
        return replace(usual, anchors=anchors, cover=replace(usual.cover, spacing=60.0))

    with (
        patch.object(sizes, "load", lambda *_: small),
        patch.object(generate, "load_biome", bare),
        patch.object(terrain, "_grid", lambda: icosphere_grid(subdivisions)),
        patch.object(catalogue, "ornaments", lambda: dict(reversed(ornaments().items()))),
    ):
        try:
            _forget_generation()
            yield
        finally:
            _forget_generation()


def _forget_generation():
    sizes.size_for.cache_clear()
    catalogue.catalogue_of.cache_clear()
