"""What must hold after every step, judged from the stored rows and from all that the step showed."""

import logging
from collections import Counter, defaultdict
from types import SimpleNamespace

import sqlalchemy as sa

from bot.game.match.states import Ending, Visibility
from bot.service.accounts.sign_in import MAX_LINKS, MAX_SESSIONS
from bot.service.play.seating import MAX_LIVE_GAMES
from db.core.schema import DATA_TABLES
from db.jobs.tables import jobs
from db.standings.records import ANYONE, EVERYWHERE, LIFETIME
from tests.walk.in_discord import text_of

TABLES = {table.name: table for table in DATA_TABLES}
READ_EACH_STEP = ("players", "games", "boards", "shots", "party_shots", "entrants", "standings", "web_keys", "posts")
DAY_S = 86_400
A_FEW_MESSAGES = 4  # That outsiders may cause in a server while its members do nothing.


class Checks:
    def __init__(self, world, log):
        self.world, self.log = world, log
        self.before = None
        self.acquainted = set()  # Pairs of players who have ever met as friends.
        self.ever_named = set()  # Players who have ever chosen to show their name.
        self.released_at = {}  # When each game's last job was done.
        self.texts = {}  # Of each message in Discord, as last checked.
        self.by_outsiders = defaultdict(list)  # Each server's public messages since a member last acted.

    async def after_step(self, actors):
        """`actors` are the ids of the players who acted in it. The clock and the host count as none."""
        now = await self._read()
        self._nothing_failed()
        _nothing_is_lost(self.before or now, now)
        _results_stand(self.before or now, now)
        _totals_equal_a_recount(now)
        _limits_hold(self.before or now, now)
        new_messages = self._read_messages()
        self._nobody_sees_too_much(now)
        self._profiles_list_no_friendly_game(now)
        self._outsiders_post_little(actors, new_messages)
        if self.before:
            self.released_at |= dict.fromkeys(self.before.games_with_a_job - now.games_with_a_job, now.time)
        if self.before and now.time != self.before.time:
            await self._nothing_is_kept_too_long(now)
        self.before = now

    async def _read(self):
        async with self.world.service.store.database.read() as connection:
            rows = {name: (await connection.execute(TABLES[name].select())).all() for name in READ_EACH_STEP}
            rows["games_with_a_job"] = set(await connection.scalars(sa.select(jobs.c.game_id)))
        now = SimpleNamespace(**rows, time=self.world.clock.now, seats=defaultdict(list))
        now.games, now.players = ({row.id: row for row in rows[name]} for name in ("games", "players"))
        for seat in sorted(now.boards, key=lambda seat: seat.seat):
            now.seats[seat.game_id].append(seat)
        return now

    def _nothing_failed(self):
        errors = [record.getMessage() for record in self.log.records if record.levelno >= logging.ERROR]
        assert not errors, f"Logged: {errors}"
        self.world.env.raise_errors()

    def _read_messages(self):
        """Adds what has changed in Discord to what was shown, and returns the new public messages."""
        world, new = self.world, []
        for message in world.messages():
            text, guild_id = text_of(message), world.guild_of(message)
            if guild_id and self.texts.get(message.id) != text:
                readers = [member for member in world.members if member.guild.id == guild_id]
                readers = [member.player_id for member in readers if message.visible_to(member.player_id)]
                world.shown.append((tuple(readers), text))
                if message.id not in self.texts and not message.is_ephemeral:
                    new.append(message)
            self.texts[message.id] = text
        return new

    def _nobody_sees_too_much(self, now):
        self.ever_named |= {player.id for player in now.players.values() if player.shows_name}
        for game in now.games.values():
            if _is_among_friends(game):
                ids = [seat.player_id for seat in now.seats[game.id] if seat.player_id]
                self.acquainted |= {(one, other) for one in ids for other in ids}
            if game.opponent == "party" and game.visibility & Visibility.AUDIENCE:
                # Whoever joins by a link is named in its channel, even if the member who sent the link has left.
                audience = [member.player_id for member in self.world.members if member.guild.id == game.guild_id]
                joined = [seat.player_id for seat in now.seats[game.id] if seat.by_link]
                self.acquainted |= {(reader, player_id) for reader in audience for player_id in joined}
        while self.world.shown:
            readers, text = self.world.shown.pop()
            self._check_text(readers if isinstance(readers, tuple) else (readers,), text)

    def _check_text(self, readers, text):
        """A channel may be told what any of its members may know."""
        members = self.world.members
        servers = {member.guild.id for member in members if member.player_id in readers}
        for member in members:
            if member.guild.id in servers:
                continue
            for place in (member.guild.id, member.channel.id):
                assert str(place) not in text, f"{readers} saw the id of {member.name}'s server or channel: {text}"
            if not any((reader, member.player_id) in self.acquainted for reader in readers):
                assert str(member.player_id) not in text, f"{readers} saw {member.name}'s id: {text}"
                if member.player_id not in self.ever_named:
                    assert member.name not in text, f"{readers} saw {member.name}'s name: {text}"

    def _profiles_list_no_friendly_game(self, now):
        while self.world.profiles:
            reader, handle, paths = self.world.profiles.pop()
            if reader in now.players and now.players[reader].handle == handle:
                continue
            for game in (now.games[int(path.split("/")[1])] for path in paths):
                assert not _is_among_friends(game), (
                    f"A public profile lists game {game.id}, which is not from the lobby"
                )

    def _outsiders_post_little(self, actors, new_messages):
        world = self.world
        lasting = {message.id for message in world.messages()}
        for guild_id in {member.guild.id for member in world.members}:
            insiders = {member.player_id for member in world.members if member.guild.id == guild_id}
            caused = self.by_outsiders[guild_id]
            if actors & insiders:
                caused.clear()
            elif actors:
                caused += [message for message in new_messages if world.guild_of(message) == guild_id]
            felt = [message for message in caused if message.id in lasting or message.mention_user_ids]
            assert len(felt) <= A_FEW_MESSAGES, f"Outsiders caused {len(felt)} public messages or pings in a server"

    async def _nothing_is_kept_too_long(self, now):
        async with self.world.service.store.database.read() as connection:
            for table in DATA_TABLES:
                if "expires_at" in table.c:
                    overdue = sa.select(sa.func.count()).where(table.c.expires_at < int(now.time) - DAY_S)
                    assert not await connection.scalar(overdue), f"{table.name} keeps what expired over a day ago"
        # A job keeps its game's messages. If it fell due together with the pruning, they go at the next.
        just_released = {game_id for game_id, at in self.released_at.items() if now.time - at < DAY_S}
        for post in (post for post in now.posts if post.game_id not in just_released):
            endings = [seat.ended_at or now.time for seat in now.seats[post.game_id]]
            ended_at = max(endings, default=now.games[post.game_id].created_at)  # All may have left a party.
            assert now.time - ended_at < 8 * DAY_S, f"Game {post.game_id} is long over, and its message's id is kept"


def _is_a_bots(game):
    return game.origin_kind == "ladder" and game.opponent == "solo"


def _is_among_friends(game):
    return not game.origin_kind.startswith("lobby")


def _nothing_is_lost(before, now):
    for table in ("shots", "party_shots"):
        for shot in set(getattr(before, table)) - set(getattr(now, table)):
            assert shot.game_id not in now.games, f"A shot is gone: {shot}"
            remaining = [seat.player_id for seat in before.seats[shot.game_id] if seat.player_id in now.players]
            assert not remaining or shot.cell is None, f"Game {shot.game_id} had shots, and is gone for {remaining}"


def _results_stand(before, now):
    def result(rows, game):
        return game.status, game.ending, game.winner, [seat.rank for seat in rows.seats[game.id]]

    for game in before.games.values():
        if game.status == "finished" and game.id in now.games and not _was_against_oneself(game, before, now):
            assert result(before, game) == result(now, now.games[game.id]), f"The result of {game.id} has changed"
    lines = {entrant.id: _line(entrant) for entrant in now.entrants}
    for entrant in before.entrants:
        if entrant.place is not None:
            assert lines.get(entrant.id) == _line(entrant), f"The final table of {entrant.tournament_id} has changed"


def _was_against_oneself(game, before, now):
    """The one result that is taken back: a guest who played in it, or was recorded, has just signed in."""
    guests = {player.id for player in before.players.values() if player.kind == "guest"}
    signed_in = guests & {key.player_id for key in before.web_keys} - {key.player_id for key in now.web_keys}
    after = now.games[game.id]
    return bool(signed_in) and (after.status, after.ending, after.winner) == ("void", Ending.SAME_PLAYER, None)


def _line(entrant):
    return entrant.place, entrant.movement, entrant.played, entrant.sunk, entrant.guesses


def _totals_equal_a_recount(now):
    recount, totals = Counter(), Counter()
    for game in now.games.values():
        players = [seat.player_id for seat in now.seats[game.id] if seat.player_id]
        assert len(set(players)) == len(players), f"One person has two seats in game {game.id}"
        is_a_race = game.tournament_id is not None and game.opponent != "duel"
        if game.status == "finished" and game.opponent != "party" and not is_a_race and not _is_a_bots(game):
            for seat in now.seats[game.id]:
                if seat.player_id:
                    recount[seat.player_id, "wins" if seat.seat == game.winner else "losses"] += 1
    with_a_session = {key.player_id for key in now.web_keys}
    for row in now.standings:
        is_about_to_expire = now.players[row.player_id].kind == "guest" and row.player_id not in with_a_session
        if is_about_to_expire:  # Their games may have gone to the member who signed in.
            del recount[row.player_id, "wins"], recount[row.player_id, "losses"]
        elif (row.guild_id, row.season, row.opponent) == (EVERYWHERE, LIFETIME, ANYONE):
            totals.update({(row.player_id, "wins"): row.wins, (row.player_id, "losses"): row.losses})
    assert totals == recount, f"Totals have {totals - recount} too many, and {recount - totals} too few"


def _counted_games(rows):
    """Of each player. Parties have a limit of their own."""
    counted = defaultdict(set)
    for game in rows.games.values():
        if game.status in ("placing", "live") and game.tournament_id is None and game.opponent != "party":
            for seat in rows.seats[game.id]:
                if seat.player_id and seat.day is None and not seat.has_left:
                    counted[seat.player_id].add(game.id)
    return counted


def _limits_hold(before, now):
    live_before = set().union(*_counted_games(before).values())
    for game_ids in _counted_games(now).values():
        if game_ids - live_before:  # Signing in ends none of a guest's games, so only a new one must fit.
            assert len(game_ids) <= MAX_LIVE_GAMES, "Somebody has too many live games"
    for (_, kind), count in Counter((key.player_id, key.kind) for key in now.web_keys).items():
        assert count <= (MAX_LINKS if kind == "link" else MAX_SESSIONS), f"Somebody has {count} of: {kind}"
