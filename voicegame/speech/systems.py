"""What differs from one operating system to another."""

import sys

from voicegame.bundle import bundled_toml


def cure(trouble: str) -> str:
    """From `prompts/cures.toml`."""
    return str(
        bundled_toml("prompts/cures.toml")[trouble][sys.platform if sys.platform in ("win32", "darwin") else "linux"]
    )
