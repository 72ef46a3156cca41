"""Typed text on Windows. Panda3D reads messages in the ANSI code page, which makes a "?" of any other character."""

import sys
import threading
from ctypes.wintypes import MSG
from typing import cast

from panda3d.core import GraphicsWindow, GraphicsWindowInputDevice

from game.view.input.systems import win32

assert sys.platform == "win32"

_WH_GETMESSAGE = 3
_PM_REMOVE = 1
_WM_NULL, _WM_CHAR = 0x0000, 0x0102


class UnicodeText:
    """Takes each WM_CHAR before it is converted, and puts it in Panda3D's queue, in order with the keys."""

    def __init__(self, window: GraphicsWindow) -> None:
        self._device = cast(GraphicsWindowInputDevice, window.get_input_device(0))
        self._procedure = win32.HookProc(self._inspect)  # kept, because Windows holds only its address
        self._hook: int | None = None

    def listen(self, listening: bool) -> None:
        """The hook sees every message, so it is off during play."""
        if listening and not self._hook:
            thread = threading.get_native_id()
            self._hook = win32.user32.SetWindowsHookExW(_WH_GETMESSAGE, self._procedure, None, thread)
        elif self._hook and not listening:
            win32.user32.UnhookWindowsHookEx(self._hook)
            self._hook = None

    def _inspect(self, code: int, removal: int, address: int) -> int:
        if code >= 0 and removal & _PM_REMOVE and (message := MSG.from_address(address)).message == _WM_CHAR:
            self._device.keystroke(message.wParam)
            message.message = _WM_NULL
        return int(win32.user32.CallNextHookEx(None, code, removal, address))
