"""BATTLESHIP_HOME: the folder of a service or a container, which holds its `.env` and its games."""

import os
from pathlib import Path

from bot.exits import Exit, Fatal
from db.core.errors import StorageError
from db.core.urls import sqlite_file, starts_from_current_folder

DATABASE_NAME = "battleship.db"


def home_folder() -> Path | None:
    """Only the environment can name it, since it says where `.env` is."""
    if not (name := os.environ.get("BATTLESHIP_HOME", "").strip()):
        return None
    if not os.path.isdir(name):
        raise Fatal(f"Bad setting. BATTLESHIP_HOME names {name}, which is not a folder.", Exit.BAD_SETTING)
    return Path(name).absolute()


def database_at_home(url: str, home: Path, origin: str) -> str:
    """The same database from any current folder.

    A path that was written for another folder or machine would open an empty database here, perhaps outside the volume.
    So only the default file is ever created.
    """
    try:
        file = sqlite_file(url, home)
    except StorageError:  # Whatever opens the database reports it.
        return url
    if file is None:
        return url
    is_relative = starts_from_current_folder(url)
    is_the_default = file == home / DATABASE_NAME and not is_relative
    if not is_the_default and not os.path.exists(file):
        raise Fatal(
            f"Bad setting. {origin} names {file}, and there is no such file. Remove that setting, and games are kept "
            f"in {home / DATABASE_NAME}. To bring earlier games there, restore a backup of them.",
            Exit.BAD_SETTING,
        )
    return f"sqlite:///{file}" if is_relative else url
