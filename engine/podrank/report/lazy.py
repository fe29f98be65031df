"""A part of a report that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class lazy(Generic[T]):
    """Python 3.11's cached_property has one lock for all instances, so one large log would hold up every other."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return cast(T, self)
        value = vars(instance)[self._work.__name__] = self._work(instance)
        return value
