"""The decorators through which all of this project's code is compiled with numba.

`@kernel` is for loops over tables, which Python calls. `@inline` is for their parts: a few lines of maths that Python
code calls too, or a function of any size that only kernels call.
Set NUMBA_DISABLE_JIT=1 to step through either in a debugger.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.core.types.misc import unliteral
from numba.core.typing.templates import infer_global
from numba.extending import overload

from netcode.jit import call_patches, startup_patches
from netcode.jit.compile_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

CHECK_BOUNDS_VARIABLE = "WONDERFALL_CHECK_BOUNDS"
_CHECK_BOUNDS = os.environ.get(CHECK_BOUNDS_VARIABLE) == "1"

# No fastmath: without it every processor gives the same bits. No numba runtime (NRT) either: a kernel then cannot
# allocate, and hands tables to its helpers without counting references.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_kernels: list[Any] = []

startup_patches.install()


def kernel(function: F) -> F:
    """Compile `function` on first use, and cache the result."""
    return _compile(function, _CHECK_BOUNDS)


def checked_kernel(function: F) -> F:
    """A kernel that always checks array bounds, for code that reads packets."""
    return _compile(function, True)


def long_kernel(function: F) -> F:
    """A kernel that runs for milliseconds, and releases the GIL meanwhile."""
    return _compile(function, _CHECK_BOUNDS, nogil=True)


def tick_kernel(function: F) -> F:
    """A kernel that Python calls in every tick, always with the same types. Other kernels cannot call it.

    Numba takes as long to look up the types of a few dozen tables as a small kernel takes to run, so that is done
    only for the first call. Where bounds are checked it is done for every call, and other types are an error.
    """
    dispatcher: Any = kernel(function)
    if numba.config.DISABLE_JIT:
        return function
    entry: Any = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal entry
        if entry is None:
            compiled = dispatcher.compile(tuple(map(numba.typeof, arguments)))
            dispatcher.disable_compile()
            entry = dispatcher if _CHECK_BOUNDS else compiled
        return entry(*arguments)

    return cast(F, call)


def inline(function: F) -> F:
    """Leave `function` plain Python, and let kernels call it. It needs no entry from Python, so it compiles sooner."""
    if not numba.config.DISABLE_JIT:
        # `register_jitable` would compile it afresh for each kind of caller, and never cache it.
        infer_global(function, types.Dispatcher(_dispatcher(function, _CHECK_BOUNDS, no_cpython_wrapper=True)))
    return function


def extend(operation: Callable[..., Any]) -> Callable[[F], F]:
    """Teach kernels `operation` for new types: the decorated function picks the code from numba types."""
    return cast(Callable[[F], F], overload(operation, jit_options=_OPTIONS, strict=False))


def compiled_count() -> int:
    """How many kernels are ready, each signature counted."""
    return sum(len(known.overloads) for known in _kernels)


@contextmanager
def reporting_progress(report: Callable[[float], None]) -> Iterator[None]:
    """Call `report` with the fraction of known kernels that are ready, each time one had to be compiled."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            pass

        def on_end(self, compiled: Any) -> None:
            if compiled.data["dispatcher"] in _kernels:
                report(sum(bool(known.overloads) for known in _kernels) / len(_kernels))

    with event.install_listener("numba:compile", Listener()):
        yield


def _compile(function: F, check_bounds: bool, **options: bool) -> F:
    if numba.config.DISABLE_JIT:
        return function
    _kernels.append(_dispatcher(function, check_bounds, **options))
    return cast(F, _kernels[-1])


def _dispatcher(function: Any, check_bounds: bool, **options: bool) -> Any:
    dispatcher = numba.njit(function, boundscheck=check_bounds, **_OPTIONS, **options)
    dispatcher._cache = KernelCache(function, repr((_OPTIONS, check_bounds, _CHECK_BOUNDS)))
    call_patches.dispatchers[function.__module__, function.__qualname__] = dispatcher
    resolve, add = dispatcher.get_call_template, dispatcher.add_overload

    def resolve_call(arguments: Any, named: Any) -> Any:
        template = resolve(tuple(map(_plain, arguments)), named)
        call_patches.call_by_address(dispatcher)
        return template

    def add_overload(compiled: Any) -> None:
        call_patches.note_links(compiled)
        add(compiled)

    dispatcher.get_call_template, dispatcher.add_overload = resolve_call, add_overload
    return dispatcher


def _plain(argument: Any) -> Any:
    """Stop numba from compiling a kernel again for each constant or enum member that it is passed."""
    return types.int64 if isinstance(argument, types.IntEnumMember) else unliteral(argument)
