"""Compares a stored record with what a later release makes of it."""


def lost(old, new, at=""):
    """Where the new record lacks something of the old. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for name in old for place in lost(old[name], new.get(name), f"{at}.{name}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            place for index, pair in enumerate(zip(old, new, strict=True)) for place in lost(*pair, f"{at}.{index}")
        ]
    return [] if old == new else [at]
