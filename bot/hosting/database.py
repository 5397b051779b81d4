"""`battleship db …`"""

import asyncio
from contextlib import aclosing
from pathlib import Path
from typing import Annotated

import typer

from bot.exits import Exit, Fatal
from bot.hosting.other_databases import configured_database
from db.admin import backup as backups
from db.admin import migrate
from db.admin.copy import copy_database
from db.admin.in_use import check_not_in_use
from db.admin.revisions import known_revisions
from db.core.engine import Database
from db.core.errors import StorageError

app = typer.Typer(help="Upgrade, back up, restore or move the database in DATABASE_URL.", no_args_is_help=True)

Force = Annotated[bool, typer.Option("--force", help="Replace what is already there")]


@app.command()
def upgrade() -> None:
    """Bring the schema up to date. `battleship run` does this too."""

    async def work() -> None:
        async with aclosing(configured_database()) as database:
            await migrate.upgrade(database)
            print(f"The database at {database} is up to date (schema {known_revisions()[0]}).")

    asyncio.run(work())


@app.command()
def backup(file: Path, force: Force = False) -> None:
    """Write a consistent copy to FILE, even while the bot runs."""
    source = _sqlite_file("back it up with: pg_dump --format=custom --file=FILE URL")
    backups.back_up(source, file, force=force)
    print(f"Backed up {source} to {file}.")


@app.command()
def restore(file: Path, force: Force = False) -> None:
    """Put the backup in FILE in the database's place. Stop the bot first."""
    destination = _sqlite_file("restore it with: pg_restore --dbname=URL FILE")
    replaced = backups.restore(file, destination, force=force)
    print(f"Restored {destination} from {file}.")
    if replaced:
        print(f"What it held before is in {replaced}.")


@app.command()
def copy(url: str, force: Force = False, rest: Annotated[list[str] | None, typer.Argument(hidden=True)] = None) -> None:
    """Copy everything to the database at URL, such as from SQLite to PostgreSQL. Stop the bot first."""
    if rest:  # Typer's own complaint would quote it, and it may be half of a password.
        raise Fatal("Give one URL, and put it in quotes if it holds a space.", Exit.BAD_INPUT)
    from rich.progress import MofNCompleteColumn, Progress, TaskID  # Here, to keep it out of the running bot.

    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn())
    tasks: dict[str, TaskID] = {}

    def show(table: str, done: int, total: int) -> None:
        if table not in tasks:
            tasks[table] = bar.add_task(table, total=total)
        bar.update(tasks[table], completed=done)

    async def work() -> None:
        async with aclosing(configured_database()) as source, aclosing(Database(url)) as target:
            await check_not_in_use(source)
            if str(target) != str(source):  # That has a refusal of its own.
                await check_not_in_use(target)
            with bar:
                counts = await copy_database(source, target, show, force=force)
        print(f"Verified {sum(counts.values())} rows: " + ", ".join(f"{rows} {name}" for name, rows in counts.items()))
        print(f"To use the copy at {target}, set DATABASE_URL to its URL.")

    asyncio.run(work())


def _sqlite_file(otherwise: str) -> Path:
    if (file := configured_database().file) is None:
        raise StorageError(f"This command is for SQLite. DATABASE_URL names PostgreSQL, so {otherwise}")
    return file
