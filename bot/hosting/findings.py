"""What start-up and `battleship doctor` both tell a host about the settings."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from bot.settings.settings import Settings, load_settings
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.urls import ignored_options, sqlite_file, starts_from_current_folder


def warned_settings() -> Settings:
    """Loads the settings, and prints what was written to no effect."""
    settings = load_settings()
    for warning in warnings_about(settings):
        print(f"Warning: {warning}", file=sys.stderr)
    return settings


def database_in_use(database: Database, settings: Settings) -> str:
    return f"{database} ({settings.origin('DATABASE_URL')})"


def warnings_about(settings: Settings) -> list[str]:
    warnings = list(settings.sources.warnings)
    with suppress(StorageError):  # Whatever opens the database reports it.
        file = sqlite_file(settings.database_url, Path.cwd())
        if file and starts_from_current_folder(settings.database_url) and not os.path.exists(file):
            warnings.append(
                f"DATABASE_URL starts from the current folder, and there is no {file} yet. "
                "If your games are in another folder, write their path in full."
            )
    url = settings.web_url
    if url and url.scheme == "http" and url.host not in ("localhost", "127.0.0.1", "[::1]"):
        warnings.append("WEB_URL does not start with https, so others on the network could take over a player's page.")
    if url and url.scheme == "https" and not settings.web_proxies:
        warnings.append("WEB_PROXIES is not set, so all guests share one rate limit. Set it to your proxy's address.")
    return warnings


def notes_about_database(settings: Settings) -> list[str]:
    ignored = ", ".join(ignored_options(settings.database_url))
    return [f"DATABASE_URL has options for other programs, which are ignored: {ignored}"] if ignored else []
