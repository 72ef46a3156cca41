"""Mouse look on macOS, where a relative pointer travels without bounds."""

from panda3d.core import GraphicsWindow, WindowProperties

from game.view.input.systems.recentring import RecentringMouse


class RelativeMouse(RecentringMouse):
    """Relative mode freezes the real pointer where it is. Outside the window, it would neither turn nor fire."""

    mode = WindowProperties.M_relative

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._granted = self._recapturing = False

    def capture(self, captured: bool) -> None:
        self._recapturing = False
        if captured:
            # Panda3D skips a move to where it last saw the pointer, although the pointer may have left since.
            self._window.move_pointer(0, self._window.size[0] // 2 + 1, self._window.size[1] // 2)
            super()._recentre()
        super().capture(captured)

    def take_motion(self) -> tuple[float, float]:
        granted = self._window.get_properties().mouse_mode == self.mode
        if granted != self._granted:  # the pointer's coordinates jump when the mode changes
            self._granted, self._last = granted, None
        if self._recapturing and not granted:
            self.capture(True)
        elif granted and not self._window.get_pointer(0).in_window:  # the window has moved or shrunk
            self.capture(False)
            self._recapturing = True
        return super().take_motion()

    def _recentre(self) -> None:
        if not self._granted:  # moving the pointer would unfreeze it
            super()._recentre()
