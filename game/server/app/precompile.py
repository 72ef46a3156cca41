"""On a first start, a second process compiles the simulation into the cache while the server compiles the rest."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

FLAG = "--compile-ahead"


class Precompiler:
    def __init__(self, script: Path) -> None:
        self._script, self._wanted = script, (os.cpu_count() or 1) > 1
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Starts at most once. If the process fails, the server compiles everything itself."""
        if self._wanted:
            self._wanted, nowhere = False, subprocess.DEVNULL
            with suppress(OSError):
                command = [sys.executable, str(self._script), FLAG]
                self._process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def close(self) -> None:
        """Killing it is safe, because each cache file is written atomically."""
        if self._process:
            self._process.kill()
            self._process.wait()
