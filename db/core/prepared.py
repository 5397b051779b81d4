"""Statements that run for every move, on both databases.

Through SQLAlchemy's adapter, a statement crosses to aiosqlite's thread about four times, which costs more than the
statement. So on SQLite, SQLAlchemy compiles it once and converts its values, and aiosqlite runs it in one crossing.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.sqlite import driver_of

Parameters = Mapping[str, Any]
Rows = Sequence[sa.Row[*tuple[Any, ...]]]
Statement = sa.Select[*tuple[Any, ...]] | sa.Insert | sa.Update | sa.Delete


class Prepared:
    """Make one when its module loads, with a `bindparam` for each value that varies.

    It takes a statement, or a function from a dialect's name to one. Parameters are as for SQLAlchemy's `execute`,
    except that a list is always for an `IN`.
    """

    def __init__(self, statement: Statement | Callable[[str], Statement]) -> None:
        self._statement_for = cache(statement) if callable(statement) else lambda _dialect: statement
        self._compiled: dict[tuple[object, ...], _Compiled] = {}

    async def fetch(self, connection: AsyncConnection, parameters: Parameters) -> Rows:
        """For a SELECT, or a statement with RETURNING. Outside a transaction, use `Database.fetch`."""
        dialect = connection.dialect
        if dialect.name != "sqlite":
            return (await connection.execute(self._statement_for(dialect.name), parameters)).all()
        compiled = self._compile(dialect, parameters)
        rows = await driver_of(connection).execute_fetchall(compiled.sql, compiled.values(parameters))
        return [compiled.row(row) for row in rows]

    async def run(self, connection: AsyncConnection, each: Sequence[Parameters]) -> None:
        """Once for each set of parameters, which all have the same names. For none, nothing is sent."""
        if not each:
            return
        dialect = connection.dialect
        if dialect.name != "sqlite":
            await connection.execute(self._statement_for(dialect.name), each)
            return
        compiled = self._compile(dialect, each[0])
        await driver_of(connection).executemany(compiled.sql, [compiled.values(parameters) for parameters in each])

    def _compile(self, dialect: sa.Dialect, parameters: Parameters) -> "_Compiled":
        lengths = {name: _padded_length(value) for name, value in parameters.items() if isinstance(value, list)}
        shape = (*parameters, *lengths.values())
        if shape not in self._compiled:
            self._compiled[shape] = _Compiled(self._statement_for(dialect.name), dialect, list(parameters), lengths)
        return self._compiled[shape]


class _Compiled:
    """A statement's SQL for certain names of parameters and lengths of lists, and the conversions of its types."""

    def __init__(self, statement: Statement, dialect: sa.Dialect, names: list[str], lengths: dict[str, int]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=names)
        blanks = dict.fromkeys(names) | {name: [None] * length for name, length in lengths.items()}
        expanded = compiled.construct_expanded_state(blanks, escape_names=False)
        self.sql = expanded.statement
        self._order = expanded.positiontup or ()
        self._constants = dict(expanded.parameters)
        self._places_of_lists = {name: expanded.parameter_expansion[name] for name in lengths}
        self._to_database = dict(expanded.processors)
        for name in self._order:
            bind = compiled.binds.get(name)
            if bind is not None and (convert := bind.type.dialect_impl(dialect).bind_processor(dialect)):
                self._to_database[name] = convert

        columns = statement.exported_columns
        self._row_type: Any = namedtuple("Row", map(str, columns.keys()), rename=True)  # type: ignore[misc]
        conversions = (column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns)
        self._from_database = [(place, convert) for place, convert in enumerate(conversions) if convert]

    def values(self, parameters: Parameters) -> list[Any]:
        values = {**self._constants, **parameters}
        for name, places in self._places_of_lists.items():
            items = parameters[name]
            padding = items[-1:] * (len(places) - len(items))
            values.update(zip(places, items + padding, strict=True))
        for name, convert in self._to_database.items():
            values[name] = convert(values[name])
        return [values[name] for name in self._order]

    def row(self, stored: Sequence[Any]) -> Any:
        values = list(stored)
        for place, convert in self._from_database:
            values[place] = convert(values[place])
        return self._row_type._make(values)


def _padded_length(items: list[Any]) -> int:
    """The next power of two, so that few statements serve all lengths. An `IN` does not mind a repeated item."""
    return 1 << (len(items) - 1).bit_length() if items else 0
