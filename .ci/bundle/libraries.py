"""Copying the installed libraries that the game depends on, less what it never loads, with their licences."""

import re
import shutil
import sys
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from bundle.files import copy_tree, replace_sources

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_UNUSED_LIBRARIES = "markdown-it-py", "pycparser", "pygments"  # for Markdown, C declarations and coloured source
_UNUSED_FILES = (
    *("../*", "bin/*", "*/__pycache__/*", "*/tests/*", "*.pyi", "*.pxd", "*.pyx", "*.[ach]", "*.cpp", "*.lib"),
    *("numba/cuda/*", "numba/pycc/*", "numba/np/ufunc/omppool*", "numba/np/ufunc/tbbpool*"),
    *("numpy/distutils/*", "numpy/f2py/*", "numpy/*/_examples/*"),
    *("deploy_libs/*", "panda3d_tools/*", "pandac/*", "examples/*", "spake2/test/*"),
)
# Panda3D is mostly plug-ins, some of them not free, so here it is the other way round: only these are copied.
_PANDA3D = re.compile(
    r"panda3d/(__init__\.py|etc/.*|(core|direct)\..*|(lib)?(panda|pandaexpress|pandagl|cg|cggl|"
    r"p3(direct|dtool|dtoolconfig|headlessgl|interrogatedb|openal_audio|windisplay))\..*|libp3tinydisplay\.so)"
    r"|direct/__init__\.py"
    r"|direct/(direct(notify|tools|util)|extensions_native|filter|fsm|gui|interval|showbase|stdpy|task)/.*\.py",
    re.IGNORECASE,
)


def copy(requirements: list[str], target: Path, licences: Path) -> None:
    for library in _with_dependencies(requirements):
        copy_licences(library, licences)
        for file in library.files or ():
            if _is_needed(file.as_posix()):
                (target / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), target / file)
    replace_sources(target)
    copy_tree(Path(__file__).with_name("licences"), licences / "within-panda3d")


def copy_licences(library: metadata.Distribution, licences: Path) -> None:
    """A library's licences are joined into one file: some lie so deep that Windows could not unpack them."""
    files = [
        file
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE.search("/".join(file.parts[1:]))
    ]
    if not files:
        sys.exit(f"{library.name} comes with no licence, so it cannot be shipped.")
    parts = (f"===== {'/'.join(file.parts[1:])} =====\n\n".encode() + file.read_binary() for file in files)
    (licences / f"{library.name}-{library.version}.txt").write_bytes(b"\n\n".join(parts))


def _with_dependencies(requirements: list[str]) -> list[metadata.Distribution]:
    found, pending = {}, list(requirements)
    while pending:
        wanted = Requirement(pending.pop())
        applies = wanted.marker is None or wanted.marker.evaluate({"extra": ""})
        if applies and wanted.name.lower() not in _UNUSED_LIBRARIES:
            found[wanted.name.lower()] = library = metadata.distribution(wanted.name)
            pending += library.requires or ()
    return list(found.values())


def _is_needed(file: str) -> bool:
    if ".dist-info/" in file:
        return file.endswith("/METADATA")  # a crash log reads the version from it
    if file.startswith(("panda3d/", "direct/")):
        return bool(_PANDA3D.fullmatch(file))
    return not any(fnmatch(file, pattern) for pattern in _UNUSED_FILES)
