"""The one way in which this project compiles code.

`@kernel` is for loops over tables. `@inline` is for a few lines of maths that Python code calls too.
Set NUMBA_DISABLE_JIT=1 to step through either in a debugger.
"""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.core.types.misc import unliteral
from numba.extending import overload, register_jitable

from netcode import compile_cache

F = TypeVar("F", bound=Callable[..., Any])

CHECK_BOUNDS_VARIABLE = "WONDERFALL_CHECK_BOUNDS"
_CHECK_BOUNDS = os.environ.get(CHECK_BOUNDS_VARIABLE) == "1"

# No fastmath: without it every processor gives the same bits. No runtime either: a kernel then cannot
# allocate, and hands tables to its helpers without counting references.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_kernels: list[Any] = []


def kernel(function: F) -> F:
    """Compile `function` on first use, and cache the result."""
    return _compile(function, _CHECK_BOUNDS)


def checked_kernel(function: F) -> F:
    """A kernel that always checks array bounds, for code that reads packets."""
    return _compile(function, True)


def inline(function: F) -> F:
    """Leave `function` plain Python, and let kernels call it as well."""
    register_jitable(**_OPTIONS, boundscheck=_CHECK_BOUNDS)(function)
    return function


def extend(operation: Callable[..., Any]) -> Callable[[F], F]:
    """Teach kernels `operation` for new types: the decorated function picks the code from numba types."""
    return cast(Callable[[F], F], overload(operation, jit_options=_OPTIONS, strict=False))


@contextmanager
def reporting_progress(report: Callable[[float], None]) -> Iterator[None]:
    """Call `report` with the share of known kernels that are ready, each time one had to be compiled."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            pass

        def on_end(self, compiled: Any) -> None:
            if compiled.data["dispatcher"] in _kernels:
                report(sum(bool(known.overloads) for known in _kernels) / len(_kernels))

    with event.install_listener("numba:compile", Listener()):
        yield


def _compile(function: F, check_bounds: bool) -> F:
    if numba.config.DISABLE_JIT:
        return function
    source = Path(inspect.getfile(function)).resolve()
    project = source.parents[function.__module__.count(".")]
    flags = repr((_OPTIONS, _CHECK_BOUNDS, numba.__version__))
    # Numba rereads its variables whenever one of them changes, so the setting alone would not last.
    os.environ["NUMBA_CACHE_DIR"] = numba.config.CACHE_DIR = str(compile_cache.folder_for(source, project, flags))
    dispatcher = numba.njit(function, cache=True, boundscheck=check_bounds, **_OPTIONS)
    _keep_one_signature(dispatcher)
    _kernels.append(dispatcher)
    return cast(F, dispatcher)


def _keep_one_signature(dispatcher: Any) -> None:
    """Stop numba from compiling a kernel again for each constant or enum member that it is passed."""
    resolve = dispatcher.get_call_template

    def plain(argument: Any) -> Any:
        return types.int64 if isinstance(argument, types.IntEnumMember) else unliteral(argument)

    dispatcher.get_call_template = lambda arguments, named: resolve(tuple(map(plain, arguments)), named)
