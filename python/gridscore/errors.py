"""Errors that the user can fix, and spelling suggestions for their messages."""

from collections.abc import Iterable
from difflib import get_close_matches


class GridscoreError(Exception):
    """Bad data or a failed check."""

    exit_status = 1


class UsageError(GridscoreError):
    """A bad option or setting."""

    exit_status = 2


def find_closest_match(
    word: str, known: Iterable[str], *, min_similarity: float = 0.6
) -> str | None:
    matches = get_close_matches(word.lower(), list(known), n=1, cutoff=min_similarity)
    return matches[0] if matches else None


def format_suggestion(word: str, known: Iterable[str]) -> str:
    """Return a sentence to append to a message, or nothing if no name is close."""
    match = find_closest_match(word, known)
    return f" Did you mean `{match}`?" if match else ""


def redact_secrets(text: str, secrets: Iterable[str]) -> str:
    # Longest first, as one secret may contain another.
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, "***")
    return text
