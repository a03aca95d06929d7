"""Keeps what templates make, for as long as the values that they read stay the same."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

from kitgen.sources.files import Written

VARIES = object()  # in place of a value whose readers must be run every time
_SCALARS = frozenset((str, Written, int, bool, type(None)))
_MAX_RESULTS = 1024  # for one key
_Result = TypeVar("_Result")


class Memo:
    """Only plain scalars and the `constants` count as the same. So a template that reads a watched
    value, or a list that may hold one, is always run, and always tells what it prints."""

    def __init__(self, constants: Iterable[object]) -> None:
        self.names_read: set[str] = set()
        self._constants = {id(each): each for each in constants}
        self._results: dict[Hashable, dict[tuple[str, ...], dict[Hashable, Any]]] = {}

    def result(
        self, key: Hashable, values: Mapping[str, object], make: Callable[[], _Result]
    ) -> _Result:
        """`make` may depend only on the key, and on such of the values as its templates read."""
        for names, results in self._results.get(key, {}).items():
            if (state := self._state(names, values)) in results:
                self.names_read.update(names)
                return results[state]  # type: ignore[no-any-return]
        outer, self.names_read = self.names_read, set()
        try:
            result = make()
            names = tuple(sorted(self.names_read))
        finally:
            self.names_read |= outer
        if (state := self._state(names, values)) is not None:
            results = self._results.setdefault(key, {}).setdefault(names, {})
            if len(results) < _MAX_RESULTS:
                results[state] = result
        return result

    def _state(self, names: Iterable[str], values: Mapping[str, object]) -> Hashable:
        """None if one of those values may differ when it looks the same."""
        state: list[Hashable] = []
        for name in names:
            if name not in values:
                state.append(None)
            elif type(value := values[name]) in _SCALARS:
                state.append((type(value), value))  # or 1 would be true
            elif id(value) in self._constants:
                state.append(id(value))
            else:
                return None
        return tuple(state)
