"""A disk cache of compiled kernels that can never load a stale one.

Numba's own cache checks only a kernel's own file, and goes on serving a callee or a constant from another file after
that file has changed. Here a kernel's entry is named by a hash of the compile flags, the processor, its own source and
the source of every project module that it imports, however indirectly.
"""

import hashlib
import inspect
import os
import pickle
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from netcode.cache import Cache

_PACKAGES = "ai", "game", "netcode"  # that hold kernels
_IMPORT = re.compile(r"^\s*(?:from\s+([\w.]+)\s+import\s+(\([^)]*\)|.*)|import\s+([\w.]+))", re.MULTILINE)
_TOOLCHAIN = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__

_entries = Cache("kernels")


class KernelCache:
    """Takes the place of numba's cache in one dispatcher, which calls these two methods by name."""

    cache_path = str(_entries.folder)

    def __init__(self, function: Any, flags: str) -> None:
        self._name = function.__name__.strip("<>")
        source = source_digest(inspect.getfile(function), function.__module__)
        self._key = _TOOLCHAIN, flags, source, function.__module__, function.__code__.co_firstlineno

    def load_overload(self, signature: Any, context: Any) -> Any:
        data = _entries.read(self._entry(signature, context.codegen()))
        if data is None:
            return None
        stored_signature, parts = pickle.loads(data)
        if stored_signature != signature:  # two types can have one name
            return None
        rtsys.initialize(context)  # and not `context.refresh()`, which takes 0.25 s and serves only the compiler
        return CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"The kernel {self._name} holds the address of a global. Pass that as an argument.")
        parts = compiled._replace(type_annotation=None)._reduce()  # that listing is for debugging, and half of a file
        _entries.write(self._entry(signature, compiled.codegen), serialize.dumps((signature, parts)))

    def _entry(self, signature: Any, generator: Any) -> str:
        key = repr((self._key, signature, generator.magic_tuple()))
        return f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.nbc"


@cache
def source_digest(file: str, module: str) -> str:
    """A hash of a module's text and that of all the project modules that it imports. It does not depend on paths."""
    source = Path(file).resolve()
    reachable = _reachable(source, source.parents[module.count(".")])
    return hashlib.sha256(b"".join(sorted(_read(each)[0] for each in reachable))).hexdigest()


@cache
def _modules_in(package: Path) -> dict[str, str]:
    """A package's files, by module name. Paths are plain strings from here on: pathlib would take 0.1 s."""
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
