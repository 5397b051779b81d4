"""The list of what belongs to a person covers the whole schema."""

import pytest
import sqlalchemy as sa

from db.accounts.belongings import BELONGINGS, Erasure
from db.core.schema import SCHEMA
from db.play.tables import players

IDS_OF_THINGS = {
    *("game_id", "source_game_id", "rematch_id", "thing_id", "puzzle_id", "tournament_id", "champion_id"),
    *("guild_id", "channel_guild_id", "channel_id", "message_id", "role_id", "event_id", "interaction_id"),
    "process_id",
}


def may_name_a_person(column):
    if column is players.c.id or column.references(players.c.id):
        return True
    if column.name.endswith(("_id", "_by")):
        return column.name not in IDS_OF_THINGS
    return "digest" in column.name or (column.name.endswith("hash") and column.name != "secret_hash")


def not_covered(tables):
    covered = {str(column) for each in BELONGINGS for column in (each.column, each.digest)}
    return {str(column) for table in tables for column in table.c if may_name_a_person(column)} - covered


def test_every_column_that_names_a_person_is_listed():
    assert not_covered(SCHEMA.sorted_tables) == set(), "Add it to BELONGINGS, or else to IDS_OF_THINGS"


@pytest.mark.parametrize("name", ["friend_id", "invited_by", "digest", "friend_hash"])
def test_a_new_column_is_noticed_even_without_a_foreign_key(name):
    assert not_covered([sa.Table("friends", sa.MetaData(), sa.Column(name))]) == {f"friends.{name}"}


@pytest.mark.parametrize("belonging", BELONGINGS[:-1], ids=lambda belonging: str(belonging.column))
def test_erasure_agrees_with_the_foreign_key(belonging):
    actions = {Erasure.DELETES_THE_ROW: ["CASCADE"], Erasure.EMPTIES_THE_COLUMN: ["SET NULL"], Erasure.KEEPS_IT: []}
    assert [key.ondelete for key in belonging.column.foreign_keys] == actions[belonging.erasure]
