"""Recording a game, from planet to planet. Whatever becomes of the recording, the game goes on."""

import math
import time
from pathlib import Path

from game import VERSION
from game.protocol.messages import KillAudit
from game.replay.config_codec import pack_config
from game.replay.container import ChunkKind
from game.replay.contents import ReplayHeader, RoundHeader, StoredOmen
from game.replay.kills import PART_NAMES
from game.replay.planets import geometry_of
from game.replay.schemas import SEGMENT_TICKS, schemas_for
from game.server.log import log
from game.server.players.seats import Seats
from game.server.recording.encoder import SegmentEncoder
from game.server.recording.file import RecordingFile, reason_of
from game.server.round import Round
from game.server.settings import ServerSettings
from game.sim.limits import TICK_RATE, ticks
from game.tuning.expedition import Rules


class Recorder:
    def __init__(self, settings: ServerSettings, rules: Rules, target: RecordingFile | tuple[Path, int]) -> None:
        """`target` is a file, or the folder and size limit of an automatic one, which is made when a human plays."""
        self.file, self.stopped = target if isinstance(target, RecordingFile) else None, False
        self._settings, self._rules, self._target = settings, rules, target
        self._encoder: SegmentEncoder | None = None
        self._burst_ticks = self._ending_ticks = 0  # of this round
        self._moment = 0  # ticks that have been handed to the file

    def follow(self, round_: Round, seats: Seats, audits: list[KillAudit]) -> str:
        """Call it after each step. Returns, once, a line for the players if the recording has had to stop."""
        if self.stopped:
            return ""
        if self.file is None:
            assert isinstance(self._target, tuple)
            if not any(round_.has(seat) for seat in seats.humans.values()):
                return ""
            try:
                self.file = RecordingFile.in_folder(*self._target)
            except OSError as error:
                return self._stop(self._target[0], reason_of(error))
        if self.file.problem:
            return self._stop(self.file.path, self.file.problem)
        if self._encoder is None or self._encoder.world is not round_.world:
            self._encoder = self._begin_round(self.file, round_)
        # Nothing after the burst and the ending is worth watching. The ship may leave early.
        world = round_.world
        self._encoder.ending = round_.ending
        last_tick = math.inf if world.end_tick is None else world.end_tick + self._burst_ticks
        last_tick += self._ending_ticks if round_.ending else 0
        if world.tick <= last_tick:
            if not self._encoder.has_room(audits):
                self._hand_over()
            self._encoder.add(seats, audits)
            if self._encoder.ticks == SEGMENT_TICKS or world.tick == last_tick:
                self._hand_over()
        return ""

    def close(self) -> None:
        if self.file:
            self._hand_over()
            self.file.close()
            if self.file.problem and not self.stopped:
                self._stop(self.file.path, self.file.problem)

    def _begin_round(self, file: RecordingFile, round_: Round) -> SegmentEncoder:
        if self._encoder is None:
            replay = ReplayHeader(
                release=VERSION,
                server=self._settings.name,
                mode=self._settings.mode.value,
                began=time.time(),
                tick_rate=TICK_RATE,
                tables={key.value: schema for key, schema in schemas_for(round_.world.tuning.species).items()},
                parts=PART_NAMES,
                automatic=file.path.name if file.automatic else "",
            )
            file.put(0, lambda: [(ChunkKind.HEADER, replay)])
            log.info("Recording to %s", file.path)
        self._hand_over()
        world, expedition = round_.world, round_.world.expedition
        planet, rules = world.planet, expedition.rules if expedition else self._rules
        header = RoundHeader(
            biome=planet.spec.biome,
            seed=planet.spec.seed,
            seats=planet.spec.seats,
            planet_number=round_.planet_number,
            first_tick=world.tick,
            start_tick=round_.start_tick,
            end_tick=expedition.timeline.end if expedition else None,
            tuning=pack_config(world.tuning),
            rules=pack_config(rules),
            omens=[StoredOmen(omen.name, omen.title, omen.text, omen.pay) for omen in planet.spec.omens],
        )
        file.put(self._moment, lambda: [(ChunkKind.VISIT, header), (ChunkKind.PLANET, geometry_of(planet))])
        self._burst_ticks = ticks(rules.expedition.burst_seconds)
        self._ending_ticks = ticks(rules.expedition.ending_seconds)
        return SegmentEncoder(world)

    def _hand_over(self) -> None:
        if self.file and self._encoder and self._encoder.ticks:
            start, self._moment = self._moment, self._moment + self._encoder.ticks
            self.file.put(self._moment, self._encoder.take(start))

    def _stop(self, path: Path, reason: str) -> str:
        self.stopped, self._encoder = True, None
        log.warning("The recording to %s has stopped: %s. What was written can be watched.", path, reason)
        return f"The recording has stopped: {reason}."


def recorder_for(
    settings: ServerSettings, rules: Rules, path: Path | None, folder: Path | None, megabytes: float
) -> Recorder | None:
    """Into the file that the host has named, or else automatically into a folder, or not at all."""
    most_bytes = round(megabytes * 1e6)
    if path:
        return Recorder(settings, rules, RecordingFile.named(path, most_bytes))
    return Recorder(settings, rules, (folder, most_bytes)) if folder else None
