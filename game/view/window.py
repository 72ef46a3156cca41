"""The game's window.

window = Window((1280, 720), "high")
while not window.closed:
    window.draw(client.advance(now, window.controls()), now)
window.close()
"""

from dataclasses import replace
from pathlib import Path

from panda3d.core import GraphicsWindow

from game.client.controls import Controls
from game.client.frame import Frame, Status
from game.view.audio.audio import Audio, Volumes
from game.view.input.bindings import load_bindings
from game.view.input.devices import Devices
from game.view.input.hands import Hands
from game.view.input.labels import label_keys
from game.view.picture import Picture
from game.view.stage import Stage


class Window:
    def __init__(self, size: tuple[int, int], quality: str) -> None:
        bindings = load_bindings()
        self._stage = Stage(size, quality)
        window = self._stage.base.win
        assert isinstance(window, GraphicsWindow)
        self.audio = Audio()
        self._hands = Hands(bindings)
        self._devices = Devices(self._stage.base, window, self._hands)
        self._picture = Picture(self._stage, label_keys(bindings, window.get_keyboard_map()))

    @property
    def closed(self) -> bool:
        """The player has asked to leave. The window stays until `close`."""
        return self._hands.quit

    def controls(self) -> Controls:
        """What the player did since the last call."""
        return self._devices.take_controls()

    def draw(self, frame: Frame, now: float) -> None:
        self._hands.playing = frame.scene is not None and frame.status != Status.ENDED
        journey = getattr(frame.scene, "journey", None)
        self._hands.offer = journey.statement.purse.offer if journey else []
        chosen = self._picture.preferences
        self.audio.volumes = Volumes(chosen.master_volume, chosen.effects_volume, chosen.music_volume)
        self.audio.hear(frame.scene if self._hands.playing else None, now)
        if self.audio.notice and self._hands.playing and not frame.notice:
            frame = replace(frame, notice=self.audio.notice)
        self._picture.show(frame, self._hands.panels, now)
        self._render()

    def show_progress(self, text: str, share: float) -> None:
        self._hands.playing = False
        self._picture.show_progress(text, share)
        self._render()

    def screenshot(self, path: Path | str) -> None:
        self._stage.screenshot(path)

    def close(self) -> None:
        self.audio.close()
        self._devices.close()
        self._stage.close()

    def _render(self) -> None:
        self._devices.follow_focus()
        self._stage.render()
