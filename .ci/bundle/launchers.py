"""The files that a player starts. Each finds the packed Python from its own place, and calls `start.py`."""

import io
import sys
import zipfile
from importlib import metadata, resources
from pathlib import Path

from bundle.interpreter import PYTHON
from bundle.libraries import copy_licences

_WINDOWS = sys.platform == "win32"

CONSOLE_CLIENT = "wonderfall-console.exe" if _WINDOWS else "wonderfall"
SERVER = "wonderfall-server.exe" if _WINDOWS else "wonderfall-server"

_SCRIPT = """#!/bin/sh
here=$(dirname -- "$(readlink -f -- "$0")")
exec "$here/program/{python}" -c '{code}' "$@"
"""


def write(top: Path, licences: Path) -> None:
    client, server = "import start; start.client()", "import start; start.server()"
    if _WINDOWS:
        _write_executable(top / "wonderfall.exe", client, console=False)
        _write_executable(top / CONSOLE_CLIENT, client, console=True)
        _write_executable(top / SERVER, server, console=True)
        copy_licences(metadata.distribution("distlib"), licences)
    else:
        for name, code in (CONSOLE_CLIENT, client), (SERVER, server):
            (top / name).write_text(_SCRIPT.format(python=PYTHON.as_posix(), code=code), encoding="utf-8")
            (top / name).chmod(0o755)


def _write_executable(path: Path, code: str, console: bool) -> None:
    """The kind that pip makes for a script: distlib's stub, then a line that names Python, then a zip for it to run."""
    stub = (resources.files("distlib") / ("t64.exe" if console else "w64.exe")).read_bytes()
    python = PYTHON if console else PYTHON.with_name("pythonw.exe")
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", code)
    path.write_bytes(stub + f"#!<launcher_dir>\\program\\{python}\n".encode() + script.getvalue())
