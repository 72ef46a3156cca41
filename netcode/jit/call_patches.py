"""Patches to numba that make calls cheaper: into a kernel from Python, and from one kernel into a large one."""

import copy
import hashlib
import importlib
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from llvmlite import binding, ir
from numba.core import boxing, cgutils, pythonapi, types

_LARGE = 70  # LLVM instructions that inlining would add to a caller. LLVM would not inline more anyway
_PREFIX = "wonderfall."
_PLAIN_BUFFER = 0  # PyBUF_SIMPLE


def _unbox_record(record: Any, value: Any, context: Any) -> Any:
    """Get only the record's address. Numba also asks numpy for its format, which takes 20 µs for the tuning."""
    api, builder = context.pyapi, context.builder
    buffer, flags = api.alloca_buffer(), ir.IntType(32)(_PLAIN_BUFFER)
    signature = ir.FunctionType(flags.type, [value.type, buffer.type, flags.type])
    get_buffer = cgutils.get_or_insert_function(builder.module, signature, "PyObject_GetBuffer")
    failed = cgutils.is_not_null(builder, builder.call(get_buffer, [value, buffer, flags]))
    # A Py_buffer begins with the address of its data.
    address = builder.load(builder.bitcast(buffer, context.context.get_value_type(record).as_pointer()))
    return pythonapi.NativeValue(address, is_error=failed, cleanup=lambda: api.release_buffer(buffer))


assert pythonapi._unboxers.functions[types.Record] is boxing.unbox_record
pythonapi._unboxers.functions[types.Record] = _unbox_record

dispatchers: dict[tuple[str, str], Any] = {}
"""Every compiled function of the project, by module and name. Numba itself holds some only weakly."""


@dataclass(frozen=True)
class Link:
    """Registers a large function's address under a symbol. It is cached with each caller, and run before that loads."""

    symbol: str
    module: str
    name: str
    arguments: tuple[Any, ...]

    def __call__(self) -> None:
        if self.symbol not in _links:
            importlib.import_module(self.module)
            dispatcher = dispatchers[self.module, self.name]
            dispatcher.compile(self.arguments)
            compiled = dispatcher.overloads[self.arguments]
            binding.add_symbol(self.symbol, compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name))
            _links[self.symbol] = self


_links: dict[str, Link] = {}
_sized: set[str] = set()


def call_by_address(dispatcher: Any) -> None:
    """Have callers jump to the dispatcher's large functions. Numba would compile a copy into each of them."""
    module, name = dispatcher.py_func.__module__, dispatcher.py_func.__qualname__
    for arguments, compiled in dispatcher.overloads.items():
        description = copy.copy(compiled.fndesc)
        if description.mangled_name in _sized:
            continue
        _sized.add(description.mangled_name)
        if _is_large(compiled.library._get_module_for_linking().get_function(description.mangled_name)):
            digest = hashlib.sha256(repr(arguments).encode()).hexdigest()[:16]
            description.mangled_name = f"{_PREFIX}{module}.{name}.{digest}"
            Link(description.mangled_name, module, name, arguments)()
            dispatcher.targetctx.remove_user_function(compiled.entry_point)
            dispatcher.targetctx.insert_user_function(compiled.entry_point, description)


def _is_large(function: Any) -> bool:
    """As LLVM judges it. Passing an argument costs as much as an instruction, and one table is seven arguments."""
    instructions = (instruction for block in function.blocks for instruction in block.instructions)
    costs = (len(list(instruction.operands)) if instruction.opcode == "call" else 1 for instruction in instructions)
    most = _LARGE + len(list(function.arguments))
    return any(size > most for size in accumulate(costs))


def note_links(compiled: Any) -> None:
    """Before a new function is cached, list in it the large ones that it calls."""
    called = (function.name for function in compiled.library._final_module.functions)
    compiled.reload_init.extend(_links[symbol] for symbol in called if symbol.startswith(_PREFIX))
