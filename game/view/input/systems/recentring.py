"""Mouse look by confining the pointer and moving it back to the centre: the fallback on every system."""

from panda3d.core import GraphicsWindow, WindowProperties

# Motion between reading the pointer and moving it is lost, so let it roam this fraction of the window first.
_ROAMING = 0.25


class RecentringMouse:
    mode = WindowProperties.M_confined

    def __init__(self, window: GraphicsWindow) -> None:
        self._window = window
        self._last: tuple[float, float] | None = None

    def capture(self, captured: bool) -> None:
        mode = self.mode if captured else WindowProperties.M_absolute
        self._window.request_properties(WindowProperties(cursor_hidden=captured, mouse_mode=mode))
        self._last = None

    def take_motion(self) -> tuple[float, float]:
        """Counts to the right and down since the last call. Call it only while captured."""
        pointer = self._window.get_pointer(0)
        if not pointer.in_window:
            self._last = None
            self._recentre()
            return 0.0, 0.0
        last_x, last_y = self._last or (pointer.x, pointer.y)
        self._last = pointer.x, pointer.y
        self._keep_near_centre(pointer.x, pointer.y)
        return pointer.x - last_x, pointer.y - last_y

    def close(self) -> None:
        self.capture(False)

    def _keep_near_centre(self, x: float, y: float) -> None:
        width, height = self._window.size
        if max(abs(x / max(width, 1) - 0.5), abs(y / max(height, 1) - 0.5)) > _ROAMING:
            self._recentre()

    def _recentre(self) -> None:
        centre = self._window.size[0] // 2, self._window.size[1] // 2
        if self._window.move_pointer(0, *centre):  # some desktops refuse
            self._last = centre
