"""How the packaged game starts. It lies beside run_client.py there, and the launchers call it."""

import importlib
import os
import pkgutil
import platform
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).parent

# Child processes inherit these. The shipped kernels are compiled for the oldest processor that numpy itself runs on.
os.environ["WONDERFALL_SHIPPED_CACHE"] = str(_HERE / "cache")
os.environ["NUMBA_CPU_NAME"] = "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
os.environ["NUMBA_CPU_FEATURES"] = ""


def client() -> None:
    import run_client

    sys.argv[0] = "wonderfall"
    sys.exit(run_client.main())


def server() -> None:
    import run_server

    sys.argv[0] = "wonderfall-server"
    status = run_server.main()
    if status and _console_ends_with_us():
        subprocess.run("pause <CON", shell=True, check=False)  # the server has taken its own standard input away
    sys.exit(status)


def fill_cache() -> None:
    """The client's part, for the build. Importing every module fails if something that one needs was left out."""
    from game.core.launching import prepare_libraries

    prepare_libraries()
    for package in ("ai", "game", "netcode"):
        for module in pkgutil.walk_packages([str(_HERE / package)], f"{package}."):
            if sys.platform == "win32" or ".systems.win" not in module.name:
                importlib.import_module(module.name)

    from game.client.app import warm_up as client_side
    from game.planet.biome import music_names
    from game.view import warm_up as view
    from game.view.audio.bank import sound_files, stem_files
    from game.view.audio.sound_defs import load_score, load_sound_defs

    client_side.warm_up()
    view.warm_up()
    sound_files(load_sound_defs())
    for name in music_names():
        stem_files(load_score(name))


def _console_ends_with_us() -> bool:
    """After a double click on Windows only the launcher and Python use the console, and its text would be lost."""
    if sys.platform != "win32" or not (sys.stderr and sys.stderr.isatty()):
        return False
    import ctypes

    return ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 3)(), 3) == 2
