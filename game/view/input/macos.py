"""Mouse look on macOS, where a relative pointer travels without bounds."""

from panda3d.core import GraphicsWindow, WindowProperties

from game.view.input.recentring import RecentringMouse


class RelativeMouse(RecentringMouse):
    mode = WindowProperties.M_relative

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._granted = False

    def take_motion(self) -> tuple[float, float]:
        granted = self._window.get_properties().mouse_mode == self.mode
        if granted != self._granted:  # the pointer's coordinates jump when the mode changes
            self._granted, self._last = granted, None
        return super().take_motion()

    def _recentre(self) -> None:
        if not self._granted:
            super()._recentre()
