"""Pasting: through the system's API on Windows, and the desktop's own tool elsewhere."""

import subprocess
import sys
from contextlib import suppress

from panda3d.core import load_prc_file_data

if sys.platform == "win32":
    from game.view.input.systems.win32 import clipboard_text

PASTE = "\x16"  # what Ctrl+V types, and in Panda3D on macOS Command+V

_X11_TOOLS = ("xclip -out -selection clipboard", "xsel --output --clipboard", "wl-paste --type text")
_TIMEOUT = 0.5  # seconds: the clipboard's owner may hang, and the game must not
_MOST_BYTES = 2048

# Panda3D's own paste on Windows garbles whatever is not Latin-1, and takes AltGr+V for Ctrl+V.
load_prc_file_data("clipboard", "paste-emit-keystrokes false")


def pasted() -> str:
    """The clipboard's text as one line. Empty if there is no text, or no tool."""
    if sys.platform == "win32":
        text = clipboard_text(_MOST_BYTES)
    elif sys.platform == "darwin":
        text = _output_of("env LC_ALL=en_US.UTF-8 pbpaste")  # a game started from the Finder has no locale
    else:
        text = _output_of(*_X11_TOOLS)
    return " ".join(text.splitlines())


def _output_of(*tools: str) -> str:
    """The output of the first tool that works."""
    for command in map(str.split, tools):
        with suppress(OSError, subprocess.SubprocessError):
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT, check=True)
            return done.stdout[:_MOST_BYTES].decode(errors="ignore")
    return ""
