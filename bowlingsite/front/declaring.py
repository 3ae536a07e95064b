"""What a view tells the server about itself. One that says nothing is a page whose GET only reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, cast

from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

_View = TypeVar("_View", bound=Callable[..., object])


@dataclass(frozen=True)
class served:
    """A decorator for a view. A reply that follows a write or answers a poll is also never cached."""

    pool: Literal["pages", "sheets", "files", "health"] = "pages"
    methods: Sequence[str] = ("GET", "HEAD")
    get_writes: bool | Callable[..., bool] = False
    """If only a first visit does, a query that says whether this is one. It gets the path's arguments."""
    watches: Literal["sheet", "board"] | None = None
    """What a poll is held on. The sheet is the one whose `key` is in the path."""

    def __call__(self, view: _View) -> _View:
        declared: Any = require_http_methods(list(self.methods))(view)
        declared.served = self
        return cast(_View, never_cache(declared) if self.get_writes or self.watches else declared)
