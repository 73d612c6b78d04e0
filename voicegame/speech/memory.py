"""glibc keeps what each thread has freed, so the voice's scratch memory would come on top of the recogniser's."""

import ctypes
import sys


def give_back() -> None:
    """Taking it again costs time, so this is for moments when nobody is waiting."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
