"""Patches to numba that skip start-up work which these kernels do not need. They change no result."""

from functools import cache
from typing import Any

from llvmlite import binding
from numba.core import codegen, types
from numba.np import numpy_support


def _skip_function_passes(library: Any, module: Any) -> None:
    module.data_layout = library.codegen._data_layout


class _LazyLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Parses a cached kernel's LLVM bitcode only if a caller has to be compiled. Otherwise machine code is enough."""

    _unread_bitcode = b""

    @classmethod
    def _unserialize(cls, generator: Any, state: Any) -> Any:
        name, _, (machine_code, bitcode) = state
        library = generator.create_library(name)
        library.enable_object_caching()
        library._set_compiled_object(machine_code)
        library._finalize_final_module()
        library._unread_bitcode = bitcode
        return library

    def _get_module_for_linking(self) -> Any:
        if self._unread_bitcode:
            self._shared_module, self._unread_bitcode = binding.parse_bitcode(self._unread_bitcode), b""
            self._codegen._engine._load_defined_symbols(self._shared_module)
        return super()._get_module_for_linking()

    def get_pointer_to_function(self, name: str) -> Any:
        if self._unread_bitcode:
            return self._codegen._engine.get_function_address(name)
        return super().get_pointer_to_function(name)


def install() -> None:
    codegen.JITCPUCodegen._library_class = _LazyLibrary
    # Each call into LLVM is announced twice, for a stopwatch that nobody reads.
    binding.ffi.lib._lock._cblist.clear()
    # Each function is optimised alone, and then again with its module.
    codegen.CPUCodeLibrary._optimize_functions = _skip_function_passes
    # Records are described again and again, and ours are large.
    types.Record.__repr__ = cache(types.Record.__repr__)  # type: ignore[method-assign]
    numpy_support.from_struct_dtype = cache(numpy_support.from_struct_dtype)
