"""Where compiled kernels are kept, so that a stale one can never be loaded.

Numba checks only a kernel's own file, and goes on serving a callee or a constant from another file
after that file has changed. So each module gets a folder named by a hash of the compile flags, its
own source and the source of every project module that it imports, however indirectly.
"""

import contextlib
import hashlib
import os
import re
import shutil
import tempfile
import time
from functools import cache
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "WONDERFALL_CACHE_DIR"
UNUSED_SECONDS = 14 * 24 * 3600

_PACKAGES = "ai", "game", "netcode"  # that hold kernels
_IMPORT = re.compile(r"^\s*(?:from\s+([\w.]+)\s+import\s+(\([^)]*\)|.*)|import\s+([\w.]+))", re.MULTILINE)


def folder_for(source: Path, project: Path, flags: str) -> Path:
    """The cache folder for the kernels in `source`, a file of the project rooted at `project`."""
    digest = hashlib.sha256(flags.encode())
    for file in sorted(_reachable(source, project)):
        digest.update(_read(file)[0])
    folder = _root() / f"{source.stem}-{digest.hexdigest()[:16]}"
    folder.mkdir(exist_ok=True)
    os.utime(folder)  # marks it as in use
    return folder


def prune(root: Path, now: float) -> None:
    """Delete the folders that nothing has used for a while."""
    for folder in root.iterdir():
        with contextlib.suppress(OSError):  # another process may be pruning too
            if now - folder.stat().st_mtime > UNUSED_SECONDS:
                shutil.rmtree(folder)


def cache_folder() -> Path:
    """For all that the game can make again. It may not be writable."""
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("wonderfall", appauthor=False))


@cache
def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """In its place. Private and fresh: a fixed name in a shared folder would let another user plant machine code."""
    return tempfile.TemporaryDirectory(prefix="wonderfall-", ignore_cleanup_errors=True)


@cache
def _root() -> Path:
    root = cache_folder() / "kernels"
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return Path(temporary_folder().name)
    prune(root, time.time())
    return root


@cache
def _modules_in(package: Path) -> dict[str, str]:
    """Their files, by name. Paths are plain text from here on: pathlib would take a tenth of a second."""
    files = {}
    for folder, _, names in os.walk(package):
        prefix = ".".join(Path(folder).relative_to(package.parent).parts)
        for stem in (name.removesuffix(".py") for name in names if name.endswith(".py")):
            files[prefix if stem == "__init__" else f"{prefix}.{stem}"] = os.path.join(folder, f"{stem}.py")
    return files


@cache
def _read(file: str) -> tuple[bytes, frozenset[str]]:
    """A digest of the file, and every name that may be a module which it imports."""
    with open(file, encoding="utf-8") as stream:
        text = stream.read()
    modules = set()
    for package, names, module in _IMPORT.findall(text):
        modules |= {package or module, *(f"{package}.{name}" for name in re.findall(r"\w+", names))}
    return hashlib.sha256(text.encode()).digest(), frozenset(modules)


def _reachable(source: Path, project: Path) -> set[str]:
    ours: dict[str, str] = {}  # once installed, the project shares its folder with numba, numpy and the rest
    for package in {*_PACKAGES, source.relative_to(project).parts[0]}:
        ours |= _modules_in(project / package)
    found, pending = {str(source)}, [str(source)]
    while pending:
        fresh = {ours[module] for module in _read(pending.pop())[1] if module in ours} - found
        found |= fresh
        pending += fresh
    return found
