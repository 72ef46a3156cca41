"""Copying the parts of the running conda-forge Python that the game needs."""

import json
import re
import shutil
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

from bundle.files import copy_tree, replace_sources

_WINDOWS = sys.platform == "win32"
_MAJOR, _MINOR = sys.version_info[:2]
_PREFIX = Path(sys.base_prefix)

PYTHON = Path("python/python.exe" if _WINDOWS else "python/bin/python")  # within the folder `program`
_EXTENSIONS = Path("DLLs" if _WINDOWS else f"lib/python{_MAJOR}.{_MINOR}/lib-dynload")

# Of these packages, the shared libraries with these names. Never libstdc++: a graphics driver needs the system's own.
_SHARED_LIBRARIES = {
    "python": r"python\d+\.dll",
    "bzip2": r"libbz2(\.dll|\.so\.1\.0|(\.1\.0\.\d+)?\.dylib)",
    "libexpat": r"libexpat(\.dll|\.so\.\d|\.\d\.dylib)",
    "libffi": r"ffi-\d\.dll|libffi(\.so\.\d|\.\d\.dylib)",
    "liblzma": r"liblzma(\.dll|\.so\.\d|\.\d\.dylib)",
    "libsqlite": r"sqlite3\.dll|libsqlite3(\.so\.\d|(\.\d)?\.dylib)",
    "libzlib": r"zlib\.dll|libz(\.so\.\d|\.\d\.dylib)",
    "openssl": r"libcrypto(-\d-x64\.dll|\.so\.\d|\.\d\.dylib)",
    "ucrt": r"ucrtbase\.dll",
    "vc14_runtime": r"(msvcp140|vcruntime140|vcruntime140_1)\.dll",
}
_UNUSED_EXTENSIONS = (
    *("_crypt*", "_curses*", "_dbm*", "_ssl*", "_test*", "_tkinter*", "_uuid*", "nis*", "readline*", "xx*"),
    *("_ctypes_test*", "_msi*", "_wmi*", "*.pdb", "*.ico"),
)
_UNUSED_MODULES = (
    *("__pycache__", "config-*", "curses", "ensurepip", "idlelib", "lib-dynload", "lib2to3", "pydoc_data"),
    *("site-packages", "test", "tkinter", "turtle*", "venv"),
)


def copy(program: Path, licences: Path) -> None:
    if not (_PREFIX / "conda-meta").is_dir():
        sys.exit("Only conda-forge's Python can be packed. Leave out --this-python, and one is fetched.")
    home, executable = program / "python", program / PYTHON
    copy_tree(_PREFIX / _EXTENSIONS, home / _EXTENSIONS, *_UNUSED_EXTENSIONS)
    executable.parent.mkdir(exist_ok=True)
    for name in ("python.exe", "pythonw.exe") if _WINDOWS else ("bin/python",):
        shutil.copy(_PREFIX / name, home / name)
    _copy_shared_libraries(home if _WINDOWS else home / "lib", licences)
    _zip_standard_library(home / "standard.zip")

    # This file is the whole search path. It also makes Python ignore any other that the computer has, in children too.
    up = "" if _WINDOWS else "../"
    places = "standard.zip", _EXTENSIONS.as_posix(), "..", "../libraries"
    path_file = executable.with_name(f"python{_MAJOR}{_MINOR}._pth" if _WINDOWS else "python._pth")
    path_file.write_text("".join(f"{up}{place}\n" for place in places), encoding="utf-8")


def _copy_shared_libraries(target: Path, licences: Path) -> None:
    """As files, since the file systems of sticks have no links."""
    for record in (_PREFIX / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if pattern := _SHARED_LIBRARIES.get(package["name"]):
            for file in map(Path, package["files"]):
                if re.fullmatch(pattern, file.name):
                    shutil.copy(_PREFIX / file, target)
            _copy_licence(Path(package["extracted_package_dir"], "info"), package, licences)


def _copy_licence(info: Path, package: dict[str, str], licences: Path) -> None:
    target = licences / f"{package['name']}-{package['version']}"
    if (info / "licenses").is_dir():
        copy_tree(info / "licenses", target)
    elif package["license"] != "blessing":  # SQLite's, which is in the public domain
        sys.exit(f"{info} holds no licence, so {package['name']} cannot be shipped.")


def _zip_standard_library(archive: Path) -> None:
    """One file in place of hundreds, each of which a stick and a virus scanner would be slow to open."""
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(archive, "w") as zipped:
        modules = Path(scratch, "modules")
        copy_tree(Path(sysconfig.get_path("stdlib")), modules, *_UNUSED_MODULES)
        replace_sources(modules)
        for file in sorted(modules.rglob("*.pyc")):
            zipped.write(file, file.relative_to(modules))
