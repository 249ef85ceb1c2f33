"""What has been worked out for each fight or line, and outlasts a change elsewhere on the map."""

from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(dict[int, list[T]], Generic[T]):
    """By the id of a fighter, or of a fight's loner. A change stirs all of a fight or none."""

    def without(self, stirred: Iterable[int]) -> "Kept[T]":
        rest = Kept(self)
        for id in stirred:
            rest.pop(id, None)
        return rest
