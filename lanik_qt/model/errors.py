"""The one error that users are meant to see."""

from collections.abc import Iterable


class BadInput(Exception):
    """Something a user gave us cannot be used. The message names the cause."""


def nearest(word: str, known: Iterable[str]) -> str:
    """The known name that `word` was most likely meant to be."""
    from difflib import get_close_matches  # only an error needs it, so starting does not wait

    names = {name.casefold(): name for name in known}
    return names[get_close_matches(word.casefold()[:80], names, n=1, cutoff=0)[0]]
