"""A zone that is printed once for each item of a list, such as the pips of a playing card."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kitgen.pieces.scope import Scope
from kitgen.problems import refusal
from kitgen.sources.config.specs import Expression, Spec
from kitgen.sources.files import Written

_MAX_REPEATS = 500
_LOOP = "loop"
_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


class RepeatedZone(Spec):
    each: Expression | None = None
    as_: Annotated[str, Field(alias="as")] = "item"
    when: Expression | None = None

    def scopes(self, scope: Scope) -> Iterator[Scope]:
        """One for each time that it is printed."""
        return (each for each in self._items(scope) if not self.when or each.holds(self.when))

    def varies(self, *templates: Written | None) -> bool:
        """Whether any uses the item. Values that are only equal by chance are still several."""
        names = re.compile(rf"(?<![\w.])({re.escape(self.as_)}|{_LOOP})\b")
        return any(names.search(code) for text in templates for code in _CODE.findall(text or ""))

    def _items(self, scope: Scope) -> Iterator[Scope]:
        if self.each is None:
            if "as_" in self.model_fields_set:
                what = '"as" does nothing without "each"'
                raise refusal(what, "Add that, or leave it out.", self.source("as"))
            yield scope
            return
        if (count := len(items := scope.items(self.each))) > _MAX_REPEATS:
            what = f"a zone cannot repeat {count:,} times"
            raise refusal(what, f"Give {_MAX_REPEATS} items or fewer.", self.source("each"))
        for index, item in enumerate(items):
            loop = {"index": index + 1, "index0": index, "length": count}
            loop |= {"first": index == 0, "last": index == count - 1}
            yield scope.given(**{_LOOP: loop, self.as_: item})
