"""Page through MLflow's searches."""

from collections.abc import Callable, Iterator
from typing import Any

READ_ONLY_STATUSES = ("FAILED", "KILLED")


def iterate_pages(search: Callable[..., Any], *arguments: object) -> Iterator[Any]:
    """Yield every result of `search`, a method of the client that takes `page_token`."""
    token = None
    while True:
        page = search(*arguments, page_token=token)
        yield from page
        if not (token := page.token):
            return
