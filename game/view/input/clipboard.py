"""Pasting. On Windows, Panda3D itself types the clipboard's text; elsewhere the desktop's own tool fetches it."""

import subprocess
import sys
from contextlib import suppress

PASTE = "\x16"  # what Ctrl+V types

_TOOLS: dict[str, tuple[str, ...]] = {"win32": (), "darwin": ("pbpaste",)}
_X11_TOOLS = ("xclip -out -selection clipboard", "xsel --output --clipboard", "wl-paste --type text")
_PATIENCE = 0.5  # seconds: the clipboard's owner may hang, and the game must not
_MOST_BYTES = 2048


def pasted() -> str:
    """As one line. Empty if there is no text, or no tool."""
    for tool in _TOOLS.get(sys.platform, _X11_TOOLS):
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(
                tool.split(), stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE, check=True
            )
            return " ".join(done.stdout[:_MOST_BYTES].decode(errors="ignore").splitlines())
    return ""
