"""A route's arguments on the site. They are read and refused as FastAPI does it on a server."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

from bitdeck.web.routing import Route, bad_argument

_LIMITS: dict[str, Callable[[Any, Any], object]] = {
    "ge": lambda value, limit: value >= limit,
    "le": lambda value, limit: value <= limit,
    "lt": lambda value, limit: value < limit,
    "min_length": lambda value, limit: len(value) >= limit,
    "max_length": lambda value, limit: len(value) <= limit,
    "pattern": lambda value, limit: re.fullmatch(limit, value),
}
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "on", "1"], True)
_FLAGS |= dict.fromkeys(["false", "f", "no", "n", "off", "0"], False)


def _from_text(kind: Any, text: str) -> Any:
    if get_origin(kind) is Literal:
        return {each: each for each in get_args(kind)}[text]
    if kind is bool:
        return _FLAGS[text.lower()]
    if kind in (int, float):
        # As bytes, since Python would also read the digits of other scripts.
        return kind(re.sub(r"\.0+$", "", text.strip()).encode())
    return kind(text)


def _within(limits: Mapping[str, Any], name: str, value: Any) -> Any:
    if value is not None and not all(_LIMITS[each](value, limits[each]) for each in limits.keys() & _LIMITS):
        raise bad_argument(name)
    return value


def _from_body(kind: Any, body: bytes) -> Any:
    """Our own scripts write it, so its types are right. Its values may come from a link or a keyboard."""
    given, found = json.loads(body), {}
    for each in fields(kind):
        if each.name in given:
            found[each.name] = _within(each.metadata, each.name, given[each.name])
        elif each.default is each.default_factory is MISSING:
            raise bad_argument(each.name)
    return kind(**found)


def arguments(route: Route, given: list[tuple[str, str]], body: bytes) -> dict[str, Any]:
    """`given` has the names and values of the query, and then those of the path."""
    found = {}
    for name, parameter in list(inspect.signature(route.handler).parameters.items())[1:]:
        declared = parameter.annotation
        kind, limits = get_args(declared) if get_origin(declared) is Annotated else (declared, {})
        # The X of `X | None` or `list[X]`.
        plain = kind if get_origin(kind) is Literal else (get_args(kind) or [kind])[0]
        if is_dataclass(plain):
            found[name] = _from_body(plain, body)
        elif texts := [text for key, text in given if key == name]:
            try:
                value = texts if get_origin(kind) is list else _from_text(plain, texts[-1])
            except (ValueError, KeyError):
                raise bad_argument(name) from None
            found[name] = _within(limits, name, value)
        elif parameter.default is parameter.empty:
            raise bad_argument(name)
    return found
