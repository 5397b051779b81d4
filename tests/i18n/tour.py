"""Plays every command and button, in any language, and keeps all that was shown. Buttons are found by their ids."""

from typing import NamedTuple

from simcord import ResponseMessage

from bot.chat.core.screen import Button
from bot.game.board.rules import STANDARD, Opponent
from db.servers.settings import store_settings
from tests.bots.support import placed_bot
from tests.lobby.support import recorded
from tests.loopback.limits import walk
from tests.loopback.server import visible_text
from tests.released import old_messages
from tests.support.chat import Seen
from tests.support.games import run_due

NAMES = ("Ann", "Bob")


class Shown(NamedTuple):
    step: str
    private: bool
    text: str


class Tour:
    def __init__(self, server, clock):
        self.server, self.service, self.clock = server, server.service, clock
        self.ann, self.bob = (server.join(name, admin=name == "Ann") for name in NAMES)
        self.shown, self.used, self.failed = set(), set(), set()
        server.env.bot.observers.append(self._observe)
        self.service.sign_in.web_url = "https://play.example/"

    async def speak(self, players_language, servers_language):
        for person in (self.ann, self.bob):
            await self.service.account.preferences(person.actor, language=players_language)
        async with self.service.store.writing() as connection:
            await store_settings(connection, self.server.guild.id, {"language": servers_language})
        await self.service.store.servers.reload(self.server.guild.id)

    async def slash(self, person, command, **options):
        return self._keep(f"/{command}", await person.slash(command, **options))

    async def press(self, person, seen, action, nth=0):
        ids = [each for each in old_messages.controls(seen) if each.partition(":")[0] == action]
        assert ids, f"no {action} button among {old_messages.controls(seen)}"
        (control,) = (part for part in walk(seen.message.components) if part.get("custom_id") == ids[nth])
        if "options" in control:
            result = await person.member.select(seen.message, [control["options"][-1]["value"]], custom_id=ids[nth])
        else:
            result = await person.member.click(seen.message, custom_id=ids[nth])
        return self._keep(action, Seen(result.response or result.followups[0], result))

    async def presses(self, person, seen, *actions):
        for action in actions:
            seen = await self.press(person, seen, action)
        return seen

    async def suggest(self, command, option):
        choices = await self.ann.member.autocomplete(self.ann.channel, command, option, "")
        self.shown.add(Shown(f"{option} of /{command}", True, "\n".join(choice["name"] for choice in choices)))

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await run_due(self.service)
        self._keep_channel("a job")

    async def sink(self, person):
        """All but the last shot go straight to the service, which is quicker."""
        *cells, last = await person.ships()
        for cell in cells:
            await self.service.games.fire(person.actor, cell)
        return await self.slash(person, "fire", target=last)

    def in_the_channel(self):
        env, channel = self.server.env, self.server.channel
        public = channel.history(viewer=self.server.guild.owner)
        return [ResponseMessage(env, env.backend.get_message(channel.id, message.id)) for message in public]

    def _keep(self, step, seen):
        for message in (seen.message, *seen.result.followups):
            self._keep_message(step, message)
        self._keep_channel(step)
        return seen

    def _keep_channel(self, step):
        for message in self.in_the_channel():
            self._keep_message(step, message)

    def _keep_message(self, step, message):
        payload = Seen(message).payload  # Which also checks Discord's limits.
        controls = [*walk(payload["components"])]
        labels = [part.get("label") or part.get("placeholder") or "" for part in controls]
        labels += [option["label"] for part in controls for option in part.get("options", ())]
        descriptions = [file.description or "" for file in message.attachments]
        text = "\n".join([visible_text(payload), *labels, *descriptions])
        if not any(text == each.text for each in self.shown):
            self.shown.add(Shown(step, message.ephemeral, text))

    def _observe(self, name, outcome, seconds):
        self.used.add(name)
        if outcome in ("failed", "undelivered"):
            self.failed.add(name)


async def play_everything(tour):
    for leg in (
        against_the_computer,
        in_duels,
        the_daily,
        training,
        with_strangers,
        against_a_bot,
        at_their_own_pace,
        in_a_party,
        in_a_league,
        in_a_knockout,
        in_a_race,
        as_an_admin,
        the_account,
    ):
        await leg(tour)


async def against_the_computer(tour):
    ann = tour.ann
    for command in ("board", "games", "review"):
        await tour.slash(ann, command)
    help_page = await tour.slash(ann, "help")
    for topic in range(sum(each.startswith("help:") for each in old_messages.controls(help_page))):
        await tour.press(ann, await tour.slash(ann, "help"), "help", topic)
    await tour.press(ann, await tour.slash(ann, "start", rows=3, cols=3), "start")
    await tour.press(ann, await tour.slash(ann, "start"), "resume")
    board = await tour.press(ann, await tour.slash(ann, "start", opponent="easy"), "restart")
    await tour.press(ann, board, "hash")
    await tour.slash(ann, "place")
    await tour.slash(ann, "puzzle")
    await tour.press(ann, await tour.slash(ann, "place", layout="A1h B1h C1h D1h E1h"), "place-typed")
    await tour.slash(ann, "place", layout="A1h B1h C1h D1h E1h")
    await tour.presses(
        ann,
        await tour.slash(ann, "board"),
        "place",
        "place-row",
        "place-cell",
        "nudge",
        "rotate",
        "place-shuffle",
    )
    await tour.slash(ann, "place", layout="A1h B1h C1h D1h E1h")
    await tour.presses(ann, await tour.slash(ann, "board"), "row", "cell")
    for typed in ("1,2,3", "Z99", "A1"):
        await tour.slash(ann, "fire", target=typed)
    await tour.press(ann, board, "hash")
    await tour.presses(ann, await tour.slash(ann, "board"), "hint", "take-hint")
    for _ in ("emoji", "picture", "text"):
        await tour.presses(ann, await tour.slash(ann, "board"), "style", "hint")
    await tour.slash(ann, "hint")
    await tour.suggest("fire", "game")
    end = await tour.sink(ann)
    await tour.presses(ann, await tour.press(ann, end, "review"), "retry", "retry-row", "retry-cell")
    for action in ("hash", "replay", "share", "share"):
        await tour.press(ann, end, action)
    await tour.suggest("review", "game")
    await tour.presses(ann, end, "again", "place", "place-last")
    await tour.presses(ann, await tour.slash(ann, "board"), "concede", "resign")
    salvo = await tour.slash(ann, "start", turns="salvo", fleet="russian", public=True)
    await tour.presses(ann, salvo, "row", "cell", "clear")
    await tour.slash(ann, "exit")
    await tour.presses(ann, await tour.slash(ann, "start", rows=5, cols=5, ships=2), "row", "cell", "controls")
    await tour.sink(ann)
    await tour.slash(ann, "replay")
    await tour.suggest("start", "fleet")


async def in_duels(tour):
    ann, bob = tour.ann, tour.bob
    await tour.suggest("duel", "clock")
    await tour.press(bob, await tour.slash(ann, "duel", opponent=bob), "decline")
    await tour.slash(ann, "duel")
    await tour.press(ann, await tour.slash(ann, "games"), "withdraw")
    board = await tour.press(bob, await tour.slash(ann, "duel", opponent=bob), "accept")
    await tour.presses(ann, board, "fleet", "shuffle")
    for person in (ann, bob):
        await tour.press(person, board, "ready")
    board = await tour.presses(ann, board, "fleet", "post")
    first, second = (bob, ann) if (await tour.service.games.likeliest_here(ann.actor)).turn else (ann, bob)
    await tour.slash(second, "start")
    await tour.presses(first, board, "row", "cell")
    await tour.wait(30)
    await tour.slash(second, "exit")
    board = await tour.press(second, await tour.slash(second, "fire", target="A1"), "fire", -1)
    await tour.press(first, await tour.slash(first, "games"), "move")
    await tour.presses(second, await tour.slash(second, "games"), "quit", "resume")
    await tour.slash(second, "start")
    for seconds in (450, 150):
        await tour.wait(seconds)
    offer = await tour.press(first, board, "rematch")
    await tour.press(second, offer, "accept")
    for person in (ann, bob):
        await tour.press(person, offer, "ready")
    await tour.slash(ann, "admin end-game", user=bob)
    for person in (ann, bob):
        for view in await tour.service.games.live(person.actor):
            await tour.press(person, await with_button(tour, person, f"exit:{view.id}"), "exit")
    await tour.press(ann, await with_button(tour, ann, "inbox:1"), "inbox")


async def the_daily(tour):
    ann, bob = tour.ann, tour.bob
    await tour.slash(ann, "admin setup", channel=tour.server.channel)
    await tour.slash(ann, "daily")
    shared = await tour.press(ann, await tour.sink(ann), "share")
    await tour.press(bob, shared, "daily")
    await tour.wait(86_400)
    await tour.press(bob, await tour.slash(bob, "daily"), "today")
    await tour.slash(bob, "fire", target="A1")
    await tour.press(bob, await tour.slash(bob, "exit"), "resign")


async def training(tour):
    ann = tour.ann
    puzzle = await tour.service.puzzles.open(ann.actor)
    await tour.press(ann, await with_button(tour, ann, f"thing:puzzle:{puzzle.id}:0:board"), "thing")
    await tour.presses(
        ann, await tour.slash(ann, "puzzle"), "puzzle-give-up", "puzzle-row", "puzzle-row", "puzzle-cell", "puzzle"
    )
    for _ in range(5):
        await tour.service.games.start(ann.actor, STANDARD, Opponent.EASY)
        await tour.sink(ann)
    await tour.slash(ann, "settings", style="picture")
    for command in ("puzzle", "review", "insights", "web"):
        await tour.slash(ann, command)
    await tour.slash(tour.bob, "insights")
    await tour.press(ann, await with_button(tour, ann, "web:1"), "web")
    past = await tour.presses(ann, await tour.slash(ann, "games"), "history", "past-game")
    await tour.presses(ann, past, "link", "unlink")
    await tour.presses(ann, await tour.slash(ann, "stats", user=tour.bob), "history", "history-sort")
    await tour.press(ann, await tour.slash(ann, "stats"), "achievements")


async def with_strangers(tour):
    ann, bob = tour.ann, tour.bob
    await tour.presses(ann, await tour.slash(ann, "play"), "play-computer", "play", "wait-live", "stop-waiting")
    waiting = await tour.press(ann, await tour.slash(ann, "play"), "wait-live")
    await tour.wait(60)
    await tour.press(ann, waiting, "find")
    shared = await tour.press(ann, await tour.sink(ann), "share")
    await recorded(tour.service, ann.actor)
    await tour.press(bob, shared, "play-against")
    await tour.slash(bob, "fire", target="A1")
    await tour.press(bob, await tour.slash(bob, "exit"), "resign")
    await tour.press(ann, await tour.slash(ann, "play"), "wait-live")
    await tour.presses(bob, await tour.slash(bob, "play"), "find", "ready")
    await tour.wait(60)
    (game,) = (view for view in await tour.service.games.live(bob.actor) if view.from_lobby)
    await tour.service.games.show(bob.actor, game.id)
    await tour.slash(bob, "fire", target="A1")
    await tour.slash(bob, "games")
    await tour.presses(bob, await tour.slash(bob, "exit"), "resign", "report", "block")
    await tour.slash(bob, "settings")
    await tour.service.safety.unblock_everybody(bob.actor.id)  # They have more games to play.
    await tour.presses(ann, await tour.slash(ann, "play"), "lobby-ratings")
    await tour.wait(5)


async def against_a_bot(tour):
    ann = tour.ann
    await placed_bot(tour.service, tour.clock, None, name="R2")
    await tour.presses(ann, await tour.slash(ann, "play"), "play-computer", "bots", "play-bot")
    await tour.press(ann, await tour.sink(ann), "bot-again")
    await tour.slash(ann, "exit")


async def at_their_own_pace(tour):
    ann, bob = tour.ann, tour.bob
    await tour.presses(ann, await tour.slash(ann, "play"), "play-friend", "challenge-by-link")
    challenge = await tour.press(
        ann, await tour.presses(ann, await tour.slash(ann, "play"), "play-friend"), "challenge", -1
    )
    await tour.press(ann, challenge, "invite")
    await tour.press(bob, challenge, "accept")
    await tour.sink(bob)
    for seconds in (130, 36 * 3600, 12 * 3600, 5):
        await tour.wait(seconds)
    await tour.press(bob, await tour.slash(ann, "duel", opponent=bob), "accept")
    await tour.wait(900)
    await tour.presses(ann, await tour.slash(ann, "play"), "past-game", "own-pace", "concede", "resign")


async def in_a_party(tour):
    ann, bob = tour.ann, tour.bob
    await tour.suggest("party", "round")
    await tour.presses(ann, await tour.slash(ann, "play"), "party", "party-leave")
    message = await tour.slash(ann, "party", round="5m")
    await tour.press(bob, message, "party-join")
    await tour.presses(ann, message, "party-remove", "cancel")
    await tour.press(ann, message, "party-computer")
    board = (await tour.press(ann, message, "party-start")).aside
    await tour.presses(ann, board, "party-row", "party-cell")
    await tour.wait(30)
    await tour.slash(bob, "games")
    await tour.press(bob, message, "party-board")
    await tour.presses(bob, await tour.slash(bob, "exit"), "party-leave")
    for _ in range(5):
        await tour.wait(300)
    await tour.press(ann, message, "party-replay")
    await tour.presses(ann, message, "reactions", "react", "react")
    await tour.presses(ann, message, "party-report", "party-report", "party-block")
    await tour.service.safety.unblock_everybody(ann.actor.id)
    await tour.presses(ann, message, "party-again", "party-leave")


async def in_a_league(tour):
    ann = tour.ann
    await tour.press(ann, await tour.slash(ann, "admin setup"), "tournament-weekly")
    await tour.slash(ann, "tournament edit", rename="2", start="1h")
    await tour.press(ann, await tour.slash(ann, "tournament cancel"), "tournament-cancel")
    await tour.press(ann, await with_button(tour, ann, "tournament-resume:1"), "tournament-resume")
    message = await open_a_tournament(tour, format="league", start="1h", repeat="daily")
    for seconds in (3000, 600, 5):
        await tour.wait(seconds)
    await tour.presses(ann, await tour.slash(ann, "play"), "race")
    await tour.sink(ann)
    await tour.press(tour.bob, message, "race")
    await tour.press(tour.bob, await tour.sink(tour.bob), "tournament")
    await tour.slash(ann, "tournament edit", repeat="off")
    for seconds in (20 * 3600, 4 * 3600, 5):
        await tour.wait(seconds)


async def open_a_tournament(tour, **options):
    """Returns its public message, which both have joined."""
    await tour.slash(tour.ann, "tournament create", name="1", rows=2, cols=2, fleet="1", **options)
    message = Seen(tour.in_the_channel()[-1])
    for person in (tour.ann, tour.bob):
        await tour.press(person, message, "tournament-join")
    return message


async def in_a_knockout(tour):
    ann, bob = tour.ann, tour.bob
    for option in ("start", "deadline"):
        await tour.suggest("tournament create", option)
    message = await open_a_tournament(tour, format="knockout", start="18:00")
    await tour.press(bob, message, "tournament-leave")
    await tour.slash(ann, "tournament start")
    await tour.press(ann, await tour.slash(ann, "tournament cancel"), "tournament-cancel")
    message = await open_a_tournament(tour, format="knockout", **{"best-of": 3})
    await tour.slash(ann, "tournament start")
    await tour.wait(5)
    await tour.press(bob, message, "tournament")
    (game,) = (view for view in await tour.service.games.live(ann.actor) if view.tournament_id)
    await tour.press(ann, await with_button(tour, ann, f"resume:{game.id}"), "resume")
    await tour.presses(ann, await tour.slash(ann, "tournament show"), "tournament-quit", "cancel")
    await tour.slash(ann, "tournament drop", user=bob)
    await tour.wait(5)
    await tour.presses(bob, await tour.slash(bob, "play"), "tournaments")


async def in_a_race(tour):
    ann = tour.ann
    message = await open_a_tournament(tour, format="race", boards=2, deadline="1h")
    await tour.slash(ann, "tournament start")
    await tour.wait(5)
    await tour.press(ann, message, "race")
    await tour.presses(ann, await tour.sink(ann), "race", "concede", "resign", "tournament")
    await tour.wait(3600)
    await tour.wait(5)
    await tour.slash(ann, "stats")


async def as_an_admin(tour):
    ann, bob = tour.ann, tour.bob
    for view in ("puzzles", "shots", "rating", "daily", "wins"):
        table = await tour.slash(ann, "leaderboard", view=view)
    await tour.press(ann, table, "post-ranks")
    await tour.press(ann, await tour.slash(ann, "admin setup"), "open-ranks")
    await tour.presses(bob, await tour.slash(bob, "play"), "member-ranks", "member-ranks")
    for action in ("ranks", "standard-ranks"):
        await tour.press(ann, await with_button(tour, ann, f"{action}:wins:any:all:1:1"), action)
    await tour.press(ann, await tour.slash(ann, "admin games", user=ann), "member-review")
    await tour.press(ann, await with_button(tour, ann, f"member-games:{bob.actor.id}:1"), "member-games")
    for command in ("ban", "unban", "remove"):
        await tour.slash(ann, f"admin {command}", user=bob)
    await tour.slash(ann, "admin export")
    await tour.press(ann, await tour.slash(ann, "admin new-season"), "season")


async def the_account(tour):
    await tour.press(tour.bob, await tour.slash(tour.bob, "settings"), "prefer", -1)
    await tour.press(tour.bob, await tour.slash(tour.bob, "settings"), "export")
    for action in ("cancel", "forget"):
        await tour.press(tour.bob, await tour.slash(tour.bob, "forget-me"), action)


async def with_button(tour, person, custom_id):
    """A message with a button that only a long list, or another front end, would show."""
    seen = await person.slash("help")
    rows = [{"type": 1, "components": [Button("1", custom_id).payload()]}]
    tour.server.env.backend.edit_message(person.channel.id, seen.message.id, {"components": rows})
    return seen
