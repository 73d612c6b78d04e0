"""Set-ups, moves and settings as plain JSON values, and back. Their class and field names are the stored format."""

import math
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from voicegame.players import COLOURS, YOU, Player


class Damaged(ValueError):
    """The record is not one that this program could have written."""


def seats_apart(players: tuple[Player, ...]) -> bool:
    return 0 < len(players) == len({player.colour for player in players} & {YOU, *COLOURS})


def require(holds: bool) -> None:
    if not holds:
        raise Damaged


def encode(value: Any) -> Any:
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else encode(item) for item in value]
    if is_dataclass(value):
        return {"is": type(value).__name__} | {f.name: encode(getattr(value, f.name)) for f in fields(value)}
    return value


_hints = cache(get_type_hints)


def decode(value: Any, kind: Any) -> Any:
    origin, options = get_origin(kind), get_args(kind)
    if origin is Literal:
        require(value in options)
        return value
    if origin in (Union, UnionType):
        if value is None and NoneType in options:
            return None
        named = (option for option in options if isinstance(value, dict) and option.__name__ == value["is"])
        return decode(value, next(named, options[0]))
    if origin is tuple:
        require(isinstance(value, list))
        kinds = options[:1] * len(value) if options[-1] is ... else options
        return tuple(decode(item, item_kind) for item, item_kind in zip(value, kinds, strict=True))
    if is_dataclass(kind) and isinstance(kind, type):
        require(value["is"] == kind.__name__)
        # A field that the record lacks takes its default, so adding one needs no migration.
        return kind(**{name: decode(value[name], hint) for name, hint in _hints(kind).items() if name in value})
    if kind is float:
        require(type(value) in (int, float) and math.isfinite(value))
        return float(value)
    require(type(value) is kind)
    return value
