"""Exports a stretch of a replay at a fixed frame rate, however long each frame takes to draw."""

from game.client.replay.player import ReplayPlayer
from game.client.replay.playhead import Playhead
from game.core.errors import Failure
from game.sim.limits import TICK_RATE
from game.view.replay.capture_target import CaptureTarget
from game.view.replay.sinks import Sink


def frames_in(playhead: Playhead, rate: int) -> int:
    first, last = playhead.stretch
    return int((last - first) * rate / (playhead.speed * TICK_RATE) + 1e-9) + 1


class Export:
    def __init__(self, replay_player: ReplayPlayer, target: CaptureTarget, sink: Sink, rate: int) -> None:
        """Make it between the player's `advance` and the rendering, and call `step` there in each later frame."""
        self.path, self.frames, self.written = sink.path, frames_in(replay_player.playhead, rate), 0
        self.running, self.problem = True, ""
        self._replay_player, self._target, self._sink, self._primed = replay_player, target, sink, False
        replay_player.film(replay_player.playhead.stretch[0], 1 / rate)

    def step(self) -> None:
        """Write the capture target's pixels, which are those of the previous frame."""
        try:
            if self._primed:
                self._sink.write(self._target.pixels())
                self.written += 1
        except Failure as failure:
            self.problem = str(failure)
        self._primed = True
        if self.problem or self.written == self.frames:
            self.stop()

    def stop(self) -> None:
        """What has been written is kept, and can be played."""
        if self.running:
            self.running = False
            self._replay_player.cut()
            self._target.close()
            try:
                self._sink.close()
            except Failure as failure:
                self.problem = self.problem or str(failure)
