"""Assembling the game's folder, proving that it plays from elsewhere, and archiving it."""

import compileall
import os
import platform
import py_compile
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from bundle import interpreter, launchers, libraries
from bundle.files import copy_tree

_HERE = Path(__file__).parent
_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
_MACHINES = {"amd64": "x86_64", "aarch64": "arm64"}
_LOOPBACK = "--bind=127.0.0.1", "--port=0"


def build(root: Path, destination: Path) -> None:
    with (root / "pyproject.toml").open("rb") as file:
        project = tomllib.load(file)
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        top = scratch / "built"
        program, licences = top / "program", top / "licences"
        print("Copying Python, the libraries and the game", flush=True)
        interpreter.copy(program, licences)
        libraries.copy(project["project"]["dependencies"], program / "libraries", licences)
        _copy_game(root, project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"], program)
        _copy_manual(root, top)
        launchers.write(top, licences)

        print("Compiling the kernels and the sounds", flush=True)
        _run([program / interpreter.PYTHON, "-c", "import start; start.fill_cache()"], program / "cache")
        _run([top / launchers.SERVER, *_brief_match(scratch), *_LOOPBACK], program / "cache")

        print("Playing it from another folder", flush=True)
        separator = "" if sys.platform == "win32" else ":"  # Windows' own loader cannot cope with its semicolon
        top = top.rename(scratch / f"Jürgen's 游戏 #1{separator}")
        version = _play(top, scratch)

        machine = platform.machine().lower()
        base = destination / f"wonderfall-{version}-{_SYSTEMS[sys.platform]}-{_MACHINES.get(machine, machine)}"
        archive = Path(shutil.make_archive(str(base), "zip" if sys.platform == "win32" else "gztar", top))
        sizes = [path.stat().st_size for path in top.rglob("*") if path.is_file()]
        print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB; {sum(sizes) / 1e6:.0f} MB in {len(sizes)} files")


def _copy_game(root: Path, names: list[str], program: Path) -> None:
    """As source, since the compile cache is keyed by it."""
    for source in (*(root / name for name in names), _HERE / "start.py"):
        target = program / source.name
        # Bytecode is checked by hash: copying changes a file's time, and read-only media cannot take new bytecode.
        mode = py_compile.PycInvalidationMode.CHECKED_HASH
        if source.is_dir():
            copy_tree(source, target, "__pycache__")
            compiled = compileall.compile_dir(target, quiet=1, stripdir=str(program), invalidation_mode=mode)
        else:
            shutil.copy(source, target)
            compiled = compileall.compile_file(target, quiet=1, stripdir=str(program), invalidation_mode=mode)
        if not compiled:
            sys.exit(f"{source} does not compile.")


def _copy_manual(root: Path, top: Path) -> None:
    copy_tree(root / "docs", top / "docs")
    for page in (top / "docs").glob("*.md"):
        page.write_bytes(page.read_bytes().replace(b"](../assets", b"](../program/assets"))
    for source in (root / "README.md", root / "assets/server.example.toml", _HERE / "Start here.txt"):
        shutil.copy(source, top)
    copy_tree(root / "assets/fonts", top / "licences/fonts", "*.ttf")


def _play(top: Path, scratch: Path) -> str:
    """Fails unless both launchers work and find all that they need in the shipped cache. Returns the version."""
    client, server, unused = top / launchers.CONSOLE_CLIENT, top / launchers.SERVER, scratch / "user cache"
    _run([server, *_brief_match(scratch), *_LOOPBACK, "--bots=4"], unused)
    _run([client, *_brief_match(scratch), "--headless", "--solo"], unused)
    _run([client, *_brief_match(scratch), "--headless", "--range"], unused)
    if unused.exists():
        sys.exit(f"The packed game still had to compile: {', '.join(path.name for path in unused.glob('*/*'))}")
    return _run([server, "--version"], unused).split()[-1]


def _brief_match(scratch: Path) -> list[str]:
    return [f"--data-dir={scratch / 'data'}", "--duration=2"]


def _run(command: list[str | Path], cache: Path) -> str:
    ours = "WONDERFALL_", "NUMBA_"
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment["WONDERFALL_CACHE_DIR"] = str(cache)
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode(errors="replace")
