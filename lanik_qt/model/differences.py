"""What has changed between two states, found without a Python step for each fighter."""

from collections.abc import Mapping
from itertools import compress
from operator import is_not


def replaced(before: Mapping[int, object], after: Mapping[int, object]) -> list[int] | None:
    """The ids that have another object now. None if they are not the same ids in the same order."""
    if before is after:
        return []
    if list(before) != list(after):
        return None
    return list(compress(after, map(is_not, before.values(), after.values())))
