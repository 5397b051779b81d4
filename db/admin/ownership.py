"""A database that root writes must still open for the user who runs the bot."""

import os
import sys
from pathlib import Path


def hand_over(new_file: Path, place: Path) -> None:
    """Gives `new_file` to whoever owns the file at `place`, or else the folder that holds it."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    for owned in (place, place.parent):
        if owned.exists() and (found := owned.stat()).st_uid != 0:
            os.chown(new_file, found.st_uid, found.st_gid)
            return
