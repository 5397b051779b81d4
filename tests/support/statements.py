"""Watches the SQL that is sent, whether through SQLAlchemy's adapter or straight to aiosqlite."""

from contextlib import contextmanager
from unittest.mock import patch

import aiosqlite
from sqlalchemy import Engine, event


@contextmanager
def statements_sent():
    """Gives a list that grows by each statement of any connection."""
    sent = []

    def note(_connection, _cursor, sql, *_):
        sent.append(sql)

    def noting(name):
        send = getattr(aiosqlite.Connection, name)

        def note_and_send(connection, sql, *parameters):
            sent.append(sql)
            return send(connection, sql, *parameters)

        return patch.object(aiosqlite.Connection, name, note_and_send)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        with noting("execute_fetchall"), noting("executemany"):
            yield sent
    finally:
        event.remove(Engine, "before_cursor_execute", note)
