"""A state that changes only along a table of transitions."""

from collections.abc import Mapping, Set
from enum import Enum
from typing import Generic, TypeVar

S = TypeVar("S", bound=Enum)


class StateMachine(Generic[S]):
    def __init__(self, first: S, transitions: Mapping[S, Set[S]]) -> None:
        self.state, self._transitions = first, transitions

    def enter(self, state: S) -> None:
        if state not in self._transitions[self.state]:
            raise RuntimeError(f"{self.state} cannot be followed by {state}")
        self.state = state
