"""Keeps a host's command off a forgotten database, when the games are played in a service's or a container's."""

import os
import sys
from datetime import UTC, datetime
from pathlib import Path, PurePath

import psutil

from bot.hosting.findings import warned_settings
from bot.settings.home import home_folder
from bot.settings.settings import Settings
from db.admin.in_use import is_file_in_use
from db.core.engine import Database
from db.core.errors import StorageError

SERVICE_FOLDER = Path("/var/lib/battleship")  # Of deploy/battleship.service.
_RECIPES = "docs/deploying.md has the commands for a service and for a container."


def configured_database() -> Database:
    settings = warned_settings()
    database = Database(settings.database_url)
    if database.file:
        with database.plain_errors():
            _check_it_is_the_one(database.file, settings)
    return database


def _check_it_is_the_one(file: Path, settings: Settings) -> None:
    """A file that a bot has open is the one, and so is one that the host names for this very command."""
    if os.environ.get("DATABASE_URL") or home_folder() or is_file_in_use(file):
        return
    chosen = f"{file} ({settings.origin('DATABASE_URL')})"
    if sign := _sign_of_another_database(file):
        raise StorageError(
            f"Nothing was done. From here the database is {chosen}, but {sign}. {_RECIPES} "
            f"If you do mean this file, set DATABASE_URL=sqlite:///{file.as_posix()} in the environment."
        )
    state = f"last changed on {_day_changed(file)}" if file.is_file() else "does not exist yet"
    print(f"Note: no bot is running on {chosen}, which {state}. {_RECIPES}", file=sys.stderr)


def _sign_of_another_database(file: Path) -> str | None:
    if file.resolve().is_relative_to(SERVICE_FOLDER.resolve()):
        return None
    if SERVICE_FOLDER.is_dir():
        return f"the systemd service keeps its games in {SERVICE_FOLDER}"
    for process in psutil.process_iter(["cmdline"]):
        if _is_a_bot(process.info["cmdline"] or []):
            return f"the bot that is running (process {process.pid}) uses another"
    return None


def _is_a_bot(command: list[str]) -> bool:
    """Python may stand before the program's name."""
    for place, word in enumerate(command[:2]):
        if PurePath(word).stem == "battleship":
            return command[place + 1 :] in ([], ["run"])
    return False


def _day_changed(file: Path) -> str:
    return f"{datetime.fromtimestamp(file.stat().st_mtime, UTC).astimezone():%Y-%m-%d at %H:%M}"
