"""The server that a solo game starts for itself, on loopback."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from game.core.errors import Failure

_GRACE_SECONDS = 5.0
_LISTENING = re.compile(r"listening on 127\.0\.0\.1:(\d+)\s")


class ChildServer:
    """It ends when its standard input closes, so it cannot outlive this process even after a crash."""

    def __init__(self, script: Path, arguments: Sequence[str], data_dir: Path) -> None:
        # By path, not with -m: the package names are generic, and another project's could be found first.
        command = [sys.executable, str(script), "--bind=127.0.0.1", "--port=0", "--child", f"--data-dir={data_dir}"]
        # A file, because a pipe that nobody reads would in time block the server.
        self._log = data_dir / "solo-server.log"
        try:
            with self._log.open("wb") as log:
                self._process = subprocess.Popen(
                    [*command, *arguments],
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=log,
                    env=os.environ | {"PYTHONUTF8": "1"},
                    start_new_session=True,  # Ctrl+C is for the client, which then says goodbye in order
                )
        except OSError as error:
            raise Failure(f"The solo server could not be started: {error}.") from None

    def port(self) -> int | None:
        """None while it is still starting, however long that takes."""
        ended = self._process.poll() is not None
        output = self._log.read_text(encoding="utf-8", errors="replace")
        if ended:
            last_words = output.strip().rpartition("\n")[2]
            raise Failure(f"The solo server stopped: {last_words} Its output is in {self._log}.")
        listening = _LISTENING.search(output)
        return int(listening[1]) if listening else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        try:
            self._process.communicate(timeout=_GRACE_SECONDS)  # closes its input
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
