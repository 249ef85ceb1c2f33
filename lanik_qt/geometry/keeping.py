"""Caches that end with the map that they are about, and so keep no old map alive."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def kept_with_its_map(most: int) -> Callable[[F], F]:
    """The first argument holds the answers."""

    def decorate(function: F) -> F:
        name = f"kept {function.__qualname__}"

        @wraps(function)
        def ask(owner: object, *question: object) -> Any:
            if (known := vars(owner).get(name)) is None:
                known = vars(owner)[name] = lru_cache(most)(partial(function, owner))
            return known(*question)

        return cast(F, ask)

    return decorate
