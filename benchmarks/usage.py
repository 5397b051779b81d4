"""What a process and its children use, from Linux's /proc. A bot's children are its workers."""

import os
from contextlib import suppress
from pathlib import Path


def family(pid: int) -> list[int]:
    members = [pid]
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            members += map(int, listing.read_text().split())
    return members


def parent_of(pid: int) -> int:
    return int(_stat(pid)[1])


def cpu_s(pid: int) -> float:
    """Children count, whether they still run or have ended."""
    ticks = 0
    for member in family(pid):
        with suppress(OSError):
            ticks += sum(map(int, _stat(member)[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_mb(pid: int) -> float:
    """The sum of each living member's own peak."""
    kilobytes = 0
    for member in family(pid):
        with suppress(OSError, IndexError):
            kilobytes += int(Path(f"/proc/{member}/status").read_text().partition("VmHWM:")[2].split()[0])
    return kilobytes * 1024 / 1e6


def _stat(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
