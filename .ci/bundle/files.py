"""Copying folders, and turning sources into bytecode."""

import py_compile
import shutil
from pathlib import Path


def copy_tree(source: Path, target: Path, *left_out: str) -> None:
    """With `shutil.copy`, since the default needs a system call that Wine 8.0 lacks."""
    shutil.copytree(source, target, ignore=shutil.ignore_patterns(*left_out), copy_function=shutil.copy)


def replace_sources(folder: Path) -> None:
    """Others' modules are shipped as bytecode alone, which halves the number of files."""
    for source in list(folder.rglob("*.py")):
        py_compile.compile(str(source), f"{source}c", dfile=source.relative_to(folder).as_posix(), doraise=True)
        source.unlink()
