"""Recording a game, with a file for each expedition. Whatever becomes of the recording, the game goes on."""

import math
import time
from pathlib import Path

from game import VERSION
from game.core.errors import Failure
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
from game.server.recording.file import Destination, Naming, RecordingFile, reason_of
from game.server.round import Round
from game.sim.limits import TICK_RATE, ticks
from game.sim.rules.teams import Sides
from game.tuning.expedition import Rules


class Recorder:
    def __init__(self, rules: Rules, destination: Destination, stopped: bool = False) -> None:
        """Raises Failure, as `start` does. An automatic file is made only when a human plays."""
        self.file: RecordingFile | None = None
        self.destination, self.stopped = destination, stopped
        self._rules = rules
        self._closing: list[RecordingFile] = []
        self._encoder: SegmentEncoder | None = None
        self._burst_ticks = self._ending_ticks = 0  # of this round
        self._has_people, self._mode = False, Sides.FREE_FOR_ALL  # of this file
        self._moment = 0  # ticks that have been handed to the file
        if not stopped and destination.naming is not Naming.AUTOMATIC:
            self.start()

    def start(self) -> Path:
        """Begin a new file."""
        try:
            self.file, self.stopped = self.destination.open(), False
        except OSError as error:
            raise Failure(f"The recording cannot be written to {self.destination.path}: {error.strerror}.") from None
        return self.file.path

    def stop(self) -> Path | None:
        """Never waits. Returns the file, unless it held no play and so is not kept."""
        self._hand_over()
        file, has_play = self.file, self._moment > 0
        self.file, self.stopped, self._encoder, self._moment = None, True, None, 0
        if file:
            file.end(keep=has_play)
            self._closing = [*(old for old in self._closing if not old.is_closed), file]
        return file.path if file and has_play else None

    def follow(self, round_: Round, seats: Seats, audits: list[KillAudit]) -> str:
        """Call it after each step. Returns, once, a line for the players if the recording has had to stop."""
        if self.stopped:
            return ""
        if self.file is None and not any(round_.has(seat) for seat in seats.humans.values()):
            return ""
        if self.file is None or self._needs_new_file(round_, seats):
            previous = self.file
            self.stop()
            try:
                self.file, self.stopped = self.destination.open(previous), False
            except OSError as error:
                return self._fail(self.destination.path, reason_of(error))
        if self.file.problem:
            return self._fail(self.file.path, self.file.problem)
        if self._encoder is None or self._encoder.world is not round_.world:
            self._encoder = self._begin_round(self.file, round_)
        self._has_people = self._has_people or bool(seats.humans)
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
        """Wait for the disk."""
        last = self.file
        self.stop()
        for file in self._closing:
            file.close()
        if last and last.problem:
            self._fail(last.path, last.problem)

    def _needs_new_file(self, round_: Round, seats: Seats) -> bool:
        """People who interrupt the bots go on in their file, which is the one that the host will look in."""
        if self._encoder is None or self._encoder.world is round_.world or round_.planet_number > 1:
            return False
        return self._has_people or not seats.humans or round_.settings.mode is not self._mode

    def _begin_round(self, file: RecordingFile, round_: Round) -> SegmentEncoder:
        if self._encoder is None:
            self._has_people, self._mode = False, round_.settings.mode
            replay = ReplayHeader(
                release=VERSION,
                server=round_.settings.name,
                mode=round_.settings.mode.value,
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

    def _fail(self, path: Path, reason: str) -> str:
        self.stop()
        log.warning("The recording to %s has stopped: %s. What was written can be watched.", path, reason)
        return f"The recording has stopped: {reason}."
