"""Runs on the connection that `db.migrate` opened, or on the scratch database given as `alembic -x url=...`."""

from alembic import context
from sqlalchemy import Connection, create_engine

from db.core.schema import SCHEMA


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=SCHEMA, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if (given := context.config.attributes.get("connection")) is not None:
    run(given)
else:
    with create_engine(context.get_x_argument(as_dictionary=True)["url"]).begin() as scratch:
        run(scratch)
