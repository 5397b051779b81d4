"""Reads lines, with editing and history where a person types them."""

import signal
import sys
from contextlib import suppress
from importlib import import_module


def is_person() -> bool:
    return sys.stdin.isatty()


def read_line(prompt: str) -> str | None:
    """None at the end of input. Blocks the event loop, which has nothing else to do here."""
    if is_person():
        print()
        if sys.stdout.isatty():
            with suppress(ImportError):  # Windows has no such module, and its console edits lines itself.
                import_module("readline")  # `input` uses it once it is loaded.
    # asyncio's own Ctrl+C handler would only take effect after the next line had been typed.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(f"{prompt} " if is_person() else "")
    except (EOFError, KeyboardInterrupt):
        return None
    finally:
        signal.signal(signal.SIGINT, previous)
