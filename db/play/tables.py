"""Players and their games."""

import sqlalchemy as sa

from db.core.columns import Id, flag, key, metadata, of_a_seat, partial_index, required
from db.party.tables import party_shots

PARTY = "party"  # As a game's opponent.
RECORDED = "recorded"  # As a seat's occupant.
IN_PLAY = "status IN ('placing', 'live')"  # As text, since a partial index is not used for bound values.
DAILY_SLOT = 10  # Slots 0 to 9 hold a player's other live games, and a tournament's games take none.

players = sa.Table(
    "players",
    metadata,
    key("id", Id),
    required("name", sa.Text),
    sa.Column("style", sa.Text, nullable=False, server_default="text"),
    flag("style_chosen"),  # Until then, the server's default applies.
    sa.Column("notices", sa.Text),
    sa.Column("language", sa.Text),
    sa.Column("locale", sa.Text),  # As last seen, for notices, which answer no command.
    sa.Column("kind", sa.Text, nullable=False, server_default="discord"),
    # Random. It gives the alias, and stands for the player wherever strangers look.
    sa.Column("handle", sa.BigInteger, nullable=False, server_default="0"),
    flag("shows_name"),
    # Random, and never shown. It makes the one-off aliases, so nobody can work out whose they are.
    sa.Column("alias_key", sa.BigInteger, nullable=False, server_default="0"),
    flag("missed_a_notice"),  # Until they have been asked whether they want DMs.
    sa.Index("players_by_handle", "handle"),
    partial_index("guests", "id", where="kind = 'guest'"),
)

games = sa.Table(
    "games",
    metadata,
    key("id", Id),
    required("version", sa.Integer),
    required("opponent", sa.Text),
    required("rows", sa.SmallInteger),
    required("cols", sa.SmallInteger),
    required("fleet", sa.Text),
    required("origin", sa.SmallInteger),
    required("turns", sa.Text),
    required("spacing", sa.Boolean),
    required("first_seat", sa.SmallInteger),
    sa.Column("guild_id", sa.BigInteger),
    required("salt", sa.Text),
    required("status", sa.Text),
    sa.Column("ending", sa.Text),
    sa.Column("winner", sa.SmallInteger),  # The seat ranked first, here for queries.
    required("created_at", sa.BigInteger),
    sa.Column("turn_s", sa.Integer),
    sa.Column("deadline", sa.BigInteger),
    required("reminded", sa.Boolean),
    sa.Column("due_at", sa.BigInteger),  # When the clock next has something to do here.
    sa.Column("rematch_id", sa.BigInteger),
    flag("rated"),
    sa.Column("tournament_id", sa.BigInteger),
    sa.Column("visibility", sa.SmallInteger, nullable=False, server_default="0"),
    sa.Column("origin_kind", sa.Text, nullable=False, server_default="chosen"),
    sa.Column("pace", sa.Text, nullable=False, server_default="live"),
    sa.Column("ahead", sa.Text, nullable=False, server_default=sa.text("''")),  # A seat, and its shots ahead of turn.
    partial_index("games_on_the_clock", "due_at", where="due_at IS NOT NULL"),
    partial_index("games_in_play", "id", where=IN_PLAY),
    partial_index("duels_without_result", "created_at", where="status = 'void' AND opponent = 'duel'"),
)

# A row holds a seat, and where its player is playing it.
seats = sa.Table(
    "boards",
    metadata,
    key("game_id", sa.BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE")),
    key("seat", sa.SmallInteger),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("slot", sa.SmallInteger),
    required("focused_at", sa.Integer),
    required("ready", sa.Boolean),
    required("hinted", sa.Boolean),
    required("aim", sa.Text),
    sa.Column("day", sa.Integer),
    sa.Column("ended_at", sa.BigInteger),
    sa.Column("channel_guild_id", sa.BigInteger),
    flag("arranged"),
    flag("called"),  # To take a turn, or once the game is over to see how it ended.
    flag("holds_channel"),  # No other game of its kind can start there meanwhile.
    sa.Column("occupant", sa.Text, nullable=False, server_default="person"),  # Without a player, a forgotten one.
    sa.Column("rank", sa.SmallInteger),
    flag("by_link"),  # Of a party.
    flag("has_left"),  # A party, or a duel that then had no result.
    flag("shares_hunt"),
    sa.CheckConstraint(f"slot BETWEEN 0 AND {DAILY_SLOT}", name="slot"),
    partial_index("one_live_game_per_slot", "player_id", "slot", where="slot IS NOT NULL", unique=True),
    partial_index("one_live_game_per_channel", "player_id", "channel_id", where="holds_channel", unique=True),
    partial_index("one_try_per_day", "player_id", "day", where="day IS NOT NULL", unique=True),
    partial_index("boards_by_player", "player_id", "ended_at", where="player_id IS NOT NULL"),
    sqlite_with_rowid=False,
)

# What a player's typed commands in a channel go to. It outlasts a game, which can then say that it is over.
on_screen = sa.Table(
    "on_screen",
    metadata,
    key("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="CASCADE")),
    key("channel_id", sa.BigInteger),
    required("kind", sa.Text),
    required("thing_id", sa.BigInteger),
    required("number", sa.SmallInteger),
    required("shown_at", sa.BigInteger),
    flag("interrupted"),
    sqlite_with_rowid=False,
)

ships = sa.Table(
    "ships",
    metadata,
    key("game_id", sa.BigInteger),
    key("seat", sa.SmallInteger),
    key("number", sa.SmallInteger),
    required("length", sa.SmallInteger),
    required("cell", sa.SmallInteger),  # The top or left one, as row * cols + column.
    required("vertical", sa.Boolean),
    of_a_seat(),
    sqlite_with_rowid=False,
)

shots = sa.Table(
    "shots",
    metadata,
    key("game_id", sa.BigInteger),
    key("seat", sa.SmallInteger),  # Who fired.
    key("cell", sa.SmallInteger),
    required("volley", sa.SmallInteger),
    required("position", sa.SmallInteger),  # Within the volley.
    of_a_seat(),
    sqlite_with_rowid=False,
)


# Of the row of `games` in the query around it.
HAS_SHOTS = sa.or_(
    sa.exists().where(shots.c.game_id == games.c.id).correlate(games),
    sa.exists().where(party_shots.c.game_id == games.c.id, party_shots.c.cell.is_not(None)).correlate(games),
)
# A game that somebody fired in is kept, even without a result.
IS_IN_HISTORY = (games.c.status == "finished") | HAS_SHOTS
