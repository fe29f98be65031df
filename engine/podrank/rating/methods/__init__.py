"""The rating methods. Settings offers them by the names in METHOD_NAMES."""

from podrank.model.settings import Settings
from podrank.rating.methods.base import Method
from podrank.rating.methods.cascade import Cascade
from podrank.rating.methods.classic import Classic
from podrank.rating.methods.pairwise import Pairwise
from podrank.rating.methods.par import Par

METHODS: dict[str, type[Method]] = {method.name: method for method in (Par, Classic, Cascade, Pairwise)}

__all__ = ["METHODS", "Method", "method_for"]


def method_for(settings: Settings) -> Method:
    return METHODS[settings.method_name](**settings.tuning)
