"""What has been worked out for each fight or line, and outlasts a change elsewhere on the map."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
# By the id of a fighter, or of a fight's loner. A change stirs all of a fight or none.
Kept = dict[int, list[T]]


def without(kept: dict[int, T], stirred: Iterable[int]) -> dict[int, T]:
    rest = dict(kept)
    for id in stirred:
        rest.pop(id, None)
    return rest
