"""The parts of the Windows API that input needs. Import it only on Windows."""

import ctypes
import sys
from ctypes import c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LPARAM, LPCWSTR, UINT, WPARAM
from typing import Any

assert sys.platform == "win32"

_CF_UNICODETEXT = 13

# Libraries of our own, so that these prototypes do not change anyone else's.
user32, kernel32 = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
WindowProc = ctypes.WINFUNCTYPE(c_ssize_t, HWND, UINT, WPARAM, LPARAM)
HookProc = ctypes.WINFUNCTYPE(c_ssize_t, c_int, WPARAM, LPARAM)


def _declare(function: Any, result: type, *arguments: type) -> None:
    """Without a prototype, ctypes cuts handles and pointers to 32 bits."""
    function.restype, function.argtypes = result, arguments


_declare(user32.CreateWindowExW, HWND, DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, HWND, HANDLE, HANDLE, c_void_p)
_declare(user32.DestroyWindow, BOOL, HWND)
_declare(user32.SetWindowLongPtrW, c_ssize_t, HWND, c_int, WindowProc)
_declare(user32.DefWindowProcW, c_ssize_t, HWND, UINT, WPARAM, LPARAM)
_declare(user32.RegisterRawInputDevices, BOOL, c_void_p, UINT, UINT)
_declare(user32.GetRawInputData, c_int, HANDLE, UINT, c_void_p, c_void_p, UINT)
_declare(user32.GetRawInputBuffer, c_int, c_void_p, c_void_p, UINT)
_declare(user32.SetWindowsHookExW, HANDLE, c_int, HookProc, HANDLE, DWORD)
_declare(user32.UnhookWindowsHookEx, BOOL, HANDLE)
_declare(user32.CallNextHookEx, c_ssize_t, HANDLE, c_int, WPARAM, LPARAM)
_declare(user32.OpenClipboard, BOOL, HWND)
_declare(user32.GetClipboardData, HANDLE, UINT)
_declare(kernel32.GlobalLock, c_void_p, HANDLE)
_declare(kernel32.GlobalSize, c_size_t, HANDLE)
_declare(kernel32.GlobalUnlock, BOOL, HANDLE)


def clipboard_text(most_bytes: int) -> str:
    """Empty if there is no text, or another program has the clipboard open."""
    if not user32.OpenClipboard(None):
        return ""
    try:
        memory = user32.GetClipboardData(_CF_UNICODETEXT)
        if not (memory and (address := kernel32.GlobalLock(memory))):
            return ""
        data = ctypes.string_at(address, min(kernel32.GlobalSize(memory), most_bytes))
        kernel32.GlobalUnlock(memory)
        return data.decode("utf-16-le", "ignore").partition("\0")[0]
    finally:
        user32.CloseClipboard()
