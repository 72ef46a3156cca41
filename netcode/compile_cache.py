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


@cache
def folder_for(source: Path, project: Path, flags: str) -> Path:
    """The cache folder for the kernels in `source`, a file of the project rooted at `project`."""
    digest = hashlib.sha256(flags.encode())
    for path in sorted(_reachable(source, project)):
        digest.update(_read(path).encode())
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


@cache
def _root() -> Path:
    base = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("wonderfall", appauthor=False)
    root = Path(base) / "kernels"
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        # Private and fresh: a fixed name in a shared folder would let another user plant machine code.
        return Path(_temporary_folder().name)
    prune(root, time.time())
    return root


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="wonderfall-kernels-", ignore_cleanup_errors=True)


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def _imports(source: Path, project: Path) -> list[Path]:
    modules = []
    for package, names, module in _IMPORT.findall(_read(source)):
        modules.append(package or module)
        modules += [f"{package}.{name}" for name in re.findall(r"\w+", names)]
    # Once installed, the project shares its folder with numba, numpy and the rest.
    ours = {*_PACKAGES, source.relative_to(project).parts[0]}
    stems = [project.joinpath(*module.split(".")) for module in modules if module.partition(".")[0] in ours]
    return [path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]


def _reachable(source: Path, project: Path) -> set[Path]:
    found, pending = {source}, [source]
    while pending:
        fresh = set(_imports(pending.pop(), project)) - found
        found |= fresh
        pending += fresh
    return found
