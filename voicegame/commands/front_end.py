"""Refuses flags that belong to different front ends."""

from argparse import Namespace

from voicegame.notices import Problem


def check_front_end(flags: Namespace, serves_page: bool) -> None:
    if flags.wyoming is not None:
        for flag in ("text", "input", "output"):
            if getattr(flags, flag):
                raise Problem("commands.not_with_wyoming", flag=f"--{flag}")
    elif flags.allow is not None:
        raise Problem("commands.allow_needs_wyoming")
    elif flags.lan and not serves_page:
        raise Problem("commands.lan_needs_wyoming" if flags.command == "doctor" else "commands.lan_needs_web")
