"""Start-up code that the client and the server share: flags, the report, the exit status. It imports nothing heavy."""

import argparse
import json
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import platformdirs

from game import VERSION
from game.core.crash_log import tell_user
from game.core.errors import BadSettings, Failure
from game.core.text import MAX_PASSWORD

PASSWORD_VARIABLE = "WONDERFALL_PASSWORD"  # unlike its flags, a program's environment is hidden from other users


class Parser(argparse.ArgumentParser):
    def __init__(self, description: str, name_help: str, alert: Path | None = None) -> None:
        """`alert` is a script that shows an error message in a window."""
        super().__init__(description=description, allow_abbrev=False)
        self._alert = alert
        self.add_argument("--version", action="version", version=f"Wonderfall {VERSION}")
        self.add_argument("--name", metavar="TEXT", help=name_help)
        self.add_argument("--password", type=password, default="", metavar="TEXT", help="the server's password")
        self.add_argument(
            "--data-dir",
            type=Path,
            metavar="DIR",
            default=platformdirs.user_data_path("wonderfall", appauthor=False),
            help="where settings, identities, saves, replays and logs are kept (default: your user folder)",
        )
        self.add_argument("--duration", type=number(0.0), metavar="SECONDS", help="exit after so long in play")
        self.add_argument("--report", type=output_file, metavar="FILE", help="write a JSON report on exit")

    def error(self, message: str) -> NoReturn:
        tell_user(f"{self.prog}: {message}. See --help.", self._alert)
        self.exit(BadSettings.exit_status)


def number(least: float, most: float = math.inf, convert: Callable[[str], float] = float) -> Callable[[str], float]:
    """An argument type for a number within bounds."""

    def parse(text: str) -> float:
        try:
            value = convert(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most or value == math.inf:
            kind = "a whole number" if convert is int else "a number"
            bounds = f"of {least:g} or more" if most == math.inf else f"from {least:g} to {most:.0f}"
            raise argparse.ArgumentTypeError(f"{text!r} is not {kind} {bounds}")
        return value

    return parse


def password(text: str) -> str:
    """An argument type. Its errors never repeat the text."""
    if len(text) > MAX_PASSWORD:
        raise argparse.ArgumentTypeError(f"a password has at most {MAX_PASSWORD} characters")
    if not text.isprintable():
        raise argparse.ArgumentTypeError("a password has only characters that can be typed on one line")
    return text


def output_file(text: str) -> Path:
    """An argument type for a file that is written at the end: better to refuse now than to lose it then."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        problem = "is a folder" if path.is_dir() else "is in a folder that does not exist"
        raise argparse.ArgumentTypeError(f"{text!r} {problem}")
    return path


def write_report(path: Path | None, report: dict[str, object]) -> None:
    if path is None:
        return
    try:
        path.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise Failure(f"The report could not be written to {path}: {error.strerror}.") from None


def prepare_libraries() -> None:
    """Call it before numpy or numba is imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle threads would spin
    if sys.platform == "win32":
        import ctypes
        from importlib import resources

        # Numba needs Microsoft's C++ runtime, which a clean Windows lacks. Panda3D's copy is old, so it comes second.
        try:
            ctypes.WinDLL("msvcp140.dll")
        except OSError:
            ctypes.WinDLL(str(resources.files("panda3d") / "MSVCP140.dll"))


def run_program(program: Callable[[], None], alert: Path | None = None) -> int:
    """Returns the exit status. A failure is one plain message, which the script `alert` shows in a window too."""
    prepare_libraries()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a name must not crash a console that lacks its letters
    try:
        program()
    except Failure as failure:
        tell_user(str(failure), alert)
        return failure.exit_status
    except KeyboardInterrupt:  # before `stop_on_signals`
        pass
    return 0
