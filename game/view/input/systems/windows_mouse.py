"""Mouse look on Windows: Raw Input, which has no acceleration and does not stop at the window's edge.

Panda3D's own raw mice leave out precision touchpads, and any mouse that is plugged in after the window has opened.
"""

import sys
from ctypes import Structure, addressof, byref, create_string_buffer, sizeof
from ctypes.wintypes import DWORD, HANDLE, HWND, LONG, UINT, USHORT, WPARAM

from panda3d.core import GraphicsWindow

from game.view.input.systems import win32
from game.view.input.systems.recentring import RecentringMouse

assert sys.platform == "win32"

_WM_INPUT = 0x00FF
_HWND_MESSAGE = -3
_GWLP_WNDPROC = -4
_RID_INPUT = 0x10000003
_RIDEV_REMOVE = 1
_RIM_TYPEMOUSE = 0
_MOUSE_MOVE_ABSOLUTE = 1
_DESKTOP_PAGE, _MOUSE_USAGE = 1, 2
_BUFFER_BYTES = 16384


class _RawInputDevice(Structure):
    _fields_ = (("page", USHORT), ("usage", USHORT), ("flags", DWORD), ("target", HWND))


class _Header(Structure):
    _fields_ = (("type", DWORD), ("size", DWORD), ("device", HANDLE), ("wparam", WPARAM))


class _RawMouseInput(Structure):
    _fields_ = (
        ("header", _Header),
        ("flags", USHORT),
        ("buttons", DWORD * 2),
        ("x", LONG),
        ("y", LONG),
        ("extra", DWORD),
    )


class RawInputMouse(RecentringMouse):
    """Raises OSError if Windows refuses it a window. Should it refuse Raw Input, the pointer's motion is used."""

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._buffer = create_string_buffer(_BUFFER_BYTES)
        self._right = self._down = 0
        self._trusted = False  # until a relative device reports: a remote desktop sends only positions
        self._target = win32.user32.CreateWindowExW(0, "Message", None, 0, 0, 0, 0, 0, _HWND_MESSAGE, None, None, None)
        if not self._target:
            raise OSError("a window for Raw Input cannot be made")
        self._procedure = win32.WindowProc(self._receive)  # kept, because Windows holds only its address
        win32.user32.SetWindowLongPtrW(self._target, _GWLP_WNDPROC, self._procedure)

    def capture(self, captured: bool) -> None:
        super().capture(captured)
        flags, target = (0, self._target) if captured else (_RIDEV_REMOVE, None)
        mice = _RawInputDevice(_DESKTOP_PAGE, _MOUSE_USAGE, flags, target)
        win32.user32.RegisterRawInputDevices(byref(mice), 1, sizeof(mice))
        self._drain()
        self._right = self._down = 0

    def take_motion(self) -> tuple[float, float]:
        pointer_motion = super().take_motion()
        self._drain()
        motion = self._right, self._down
        self._right = self._down = 0
        return motion if self._trusted else pointer_motion

    def close(self) -> None:
        super().close()
        win32.user32.DestroyWindow(self._target)

    def _receive(self, window: int, message: int, wparam: int, lparam: int) -> int:
        """Panda3D's message loop calls it. It takes the whole queue, so that a fast mouse costs one call a frame."""
        if message == _WM_INPUT:
            size = UINT(_BUFFER_BYTES)
            if win32.user32.GetRawInputData(lparam, _RID_INPUT, self._buffer, byref(size), sizeof(_Header)) > 0:
                self._add(1)
            self._drain()
        return int(win32.user32.DefWindowProcW(window, message, wparam, lparam))

    def _drain(self) -> None:
        while (count := win32.user32.GetRawInputBuffer(self._buffer, byref(UINT(_BUFFER_BYTES)), sizeof(_Header))) > 0:
            self._add(count)

    def _add(self, count: int) -> None:
        """Sum the buffered reports, except the absolute ones of tablets and VMs, which would spin the view."""
        address = addressof(self._buffer)
        for _ in range(count):
            report = _RawMouseInput.from_address(address)
            address += (report.header.size + 7) & ~7
            if report.header.type == _RIM_TYPEMOUSE and (report.x or report.y):
                self._trusted = not report.flags & _MOUSE_MOVE_ABSOLUTE
                if self._trusted:
                    self._right += report.x
                    self._down += report.y
