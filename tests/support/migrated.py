"""Spares each test the migrations: they run once, and later tests get a copy of the result."""

from contextlib import aclosing

from db.admin.migrate import upgrade
from db.core.engine import Database

_template = bytearray()


async def migrated(url):
    """Returns `url`. A SQLite file that did not exist now holds the latest schema."""
    async with aclosing(Database(url)) as database:
        if database.file is None or database.file.exists():
            return url
        if _template:
            database.file.write_bytes(_template)
            return url
        await upgrade(database)
    _template.extend(database.file.read_bytes())
    return url
