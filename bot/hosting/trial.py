"""Proves that a database can hold a game, by playing a shot in a transaction that is rolled back."""

import os
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from bot.game.board.rules import Opponent, make_rules
from bot.service.core.actor import Actor
from bot.service.service import Service
from db.admin.dry_run import dry_run
from db.core.engine import Database
from db.core.errors import StorageError


async def play_trial_shot(database: Database) -> None:
    async with dry_run(database) as rehearsal, aclosing(Service(rehearsal)) as service:
        new_id = service.store.new_id
        player = Actor(new_id(), "doctor", channel_id=new_id(), guild_id=new_id())
        try:
            await service.games.start(player._replace(interaction_id=new_id()), make_rules(10, 10), Opponent.EASY)
            await service.games.fire(player._replace(interaction_id=new_id()), "A1")
        except StorageError:
            raise
        except Exception as error:
            raise StorageError(f"A trial shot on the database at {database} failed: {error!r}") from error


async def play_trial_shot_beside(missing_file: Path) -> None:
    """On a scratch file on the same disk."""
    folder = next(parent for parent in missing_file.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise StorageError(f"{missing_file} cannot be created, since {folder} is not a folder that I may write to.")
    try:
        with TemporaryDirectory(dir=folder, prefix=".battleship-") as scratch:
            async with aclosing(Database(f"sqlite:///{quote(scratch)}/trial.db")) as database:
                await play_trial_shot(database)
    except OSError as error:
        raise StorageError(f"{missing_file} cannot be created: {error.strerror}.") from None
