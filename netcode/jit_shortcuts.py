"""Work that numba does at each start, and that these kernels do not need. Skipping it changes no result."""

from functools import cache
from typing import Any

from numba.core import codegen, types
from numba.np import numpy_support


def _skip_function_passes(library: Any, module: Any) -> None:
    module.data_layout = library.codegen._data_layout


def take_shortcuts() -> None:
    # Each function is optimised alone, and then again with its module.
    codegen.CPUCodeLibrary._optimize_functions = _skip_function_passes
    # Records are described again and again, and ours are large.
    types.Record.__repr__ = cache(types.Record.__repr__)  # type: ignore[method-assign]
    numpy_support.from_struct_dtype = cache(numpy_support.from_struct_dtype)
