"""Writing a crash log, and telling the user where it is.

A fault in native code, such as a graphics driver's, ends a process before it can do either. So each program also runs
this file as a watchdog process, which reads `faulthandler`'s output from a pipe. It imports only the standard library.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

NOTE = "note "  # begins a line of JSON with facts for the log
CLEAN_END = "clean end"  # Windows also reports faults that a library went on to handle

_LIBRARIES = "panda3d", "numba", "llvmlite", "numpy", "cryptography"


def write_crash_log(folder: Path, facts: dict[str, str], trace: str) -> str:
    """Returns the message for the user. If the log cannot be written, the message holds its text."""
    lines = [f"{name}: {value}" for name, value in (facts | _versions()).items()]
    text = "\n".join([*lines, "", trace])
    path = folder / f"crash-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        return f"{text}\nWonderfall has crashed, and its log cannot be written to {folder}: {error.strerror}."
    return f"Wonderfall has crashed. If you report it, please include the log: {path}"


def tell_user(message: str, alert: Path | None) -> None:
    """`alert` is a script that shows the message in a window. Nothing waits for that to be closed."""
    print(message, file=sys.stderr)
    if alert:
        with suppress(OSError):
            process = start_script(alert, stderr=subprocess.DEVNULL)
            assert process.stdin
            with process.stdin:
                process.stdin.write(message.encode(errors="backslashreplace"))


def start_script(script: Path, *arguments: str, stderr: int | None = None) -> "subprocess.Popen[bytes]":
    """It reads from a pipe, and neither Ctrl+C nor the end of this process ends it."""
    # With -P, the modules beside the script cannot hide those of the standard library.
    return subprocess.Popen(
        [sys.executable, "-P", str(script), *arguments],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _versions() -> dict[str, str]:
    import platform  # these two take 40 ms, which only a crash should pay
    from importlib import metadata

    versions = {"System": platform.platform(), "Python": sys.version}
    for library in _LIBRARIES:
        versions[library] = next((found.version for found in metadata.distributions(name=library)), "missing")
    return versions


def _watch(folder: Path, alert: Path | None) -> None:
    """The pipe closes when the program ends, however it does."""
    facts, trace = dict[str, str](), []
    for line in sys.stdin.buffer.read().decode(errors="replace").splitlines():
        if line == CLEAN_END:
            return
        if line.startswith(NOTE):
            facts |= json.loads(line.removeprefix(NOTE))
        else:
            trace.append(line)
    if trace:  # a program that was killed writes none
        tell_user(write_crash_log(folder, facts, "\n".join(trace) + "\n"), alert)


if __name__ == "__main__":
    _watch(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
