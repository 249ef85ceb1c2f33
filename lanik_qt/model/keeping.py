"""Caches that end with the map that they are about, and so keep no old map alive."""

import weakref
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_forgetters: list[Callable[[], None]] = []


def kept_with_its_map(most: int) -> Callable[[F], F]:
    """The first argument holds the answers."""

    def decorate(function: F) -> F:
        name = f"kept {function.__qualname__}"

        @wraps(function)
        def ask(owner: object, *question: object) -> Any:
            if (known := vars(owner).get(name)) is None:
                whose = weakref.ref(owner)  # or the map would wait for the collector
                known = vars(owner)[name] = lru_cache(most)(lambda *all: function(whose(), *all))
            return known(*question)

        return cast(F, ask)

    return decorate


def kept_for_the_game(most: int) -> Callable[[F], F]:
    """For answers that many owners share. They last until `forget_the_game`."""

    def decorate(function: F) -> F:
        _forgetters.append((kept := lru_cache(most)(function)).cache_clear)
        return cast(F, kept)

    return decorate


def forget_the_game() -> None:
    for forget in _forgetters:
        forget()
