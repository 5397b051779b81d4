"""What can go wrong around a bot, and players who do their best meanwhile."""

import asyncio
import re
from contextlib import contextmanager, suppress

from simcord.backend.errors import BackendError

from bot.game.match.states import Status
from bot.service.service import Service
from db.core.engine import Database
from db.core.errors import StorageError
from tests.party.test_chat import target_for
from tests.support.games import names, run_due, run_scheduler_once
from tests.tournaments.test_chat import posted

STEP_S = 10
THINKING_S = 40  # Of a two-minute turn, so a player can afford little to go wrong unnoticed.


class Host:
    """A simulated server whose bot can be failed, locked out of its database, or killed."""

    def __init__(self, server, clock, url):
        self.server, self.clock, self.url = server, clock, url
        self.is_down, self.replaced = False, []

    async def step(self):
        self.clock.advance(STEP_S)
        if not self.is_down:
            with suppress(StorageError):  # As the scheduler's loop does.
                await run_scheduler_once(self.server.service)
                await run_due(self.server.service)

    async def wait(self, seconds):
        for _ in range(seconds // STEP_S):
            await self.step()

    @contextmanager
    def answering(self, status, paths=("/*",), code=0):
        for path in paths:
            self.server.env.inject_error("*", path, status=status, code=code, times=None)
        yield
        self.server.env.backend.faults.clear()

    def refusing(self):
        """An admin takes the bot's permissions away. Answers to a press need none."""
        return self.answering(403, ("/channels/*", "/webhooks/*", "/users/*"), code=50001)

    @contextmanager
    def locked(self):
        def write():
            raise StorageError("database is locked")

        database = self.server.service.store.database
        database.write = write
        yield
        del database.write

    @contextmanager
    def killed(self):
        self.is_down = True
        yield
        self.is_down = False

    async def restart(self):
        """With nothing in memory, and no word of goodbye to the database."""
        self.replaced.append(self.server.service)
        self.server.service = Service(Database(self.url), self.server.service.computer.rng, self.clock)
        await self.server.restart()

    async def aclose(self):
        for service in (*self.replaced[1:], self.server.service):
            await service.store.database.aclose()

    def messages(self):
        places = (self.server.channel, *self.server.channel.threads)
        return [(place, seen) for place in places for seen in posted(self.server, place)]

    def texts(self):
        return [seen.text for _, seen in self.messages()]


class Attentive:
    """Acts only on what a public message shows, after thinking, and tries again until it works."""

    def __init__(self, host, person):
        self.host, self.person, self.seen_since = host, person, {}

    async def look(self):
        for _, seen in self.host.messages():
            if (label := self._to_press(seen)) is None:
                continue
            moment = seen.message.id, re.sub(r"<t:\d+:R>", "", seen.text)
            if self.host.clock() - self.seen_since.setdefault(moment, self.host.clock()) >= THINKING_S:
                with unanswered():
                    await self.person.member.click(seen.message, label=label)
                return

    def _to_press(self, seen):
        if f"{self.person.name}: placing ships" in seen.text:
            return "Ready"
        if f"<@{self.person.actor.id}>'s turn" in seen.text:
            return next(label for label in seen.buttons if re.fullmatch(r"[A-Z]\d", label))
        return None


def unanswered():
    """Discord failed to take the reply, so the player saw nothing."""
    return suppress(BackendError, asyncio.TimeoutError)


class PartyGoer:
    """Picks after thinking, once the party's message or a notice has called them to that round."""

    def __init__(self, host, person, party_id, thinking_s):
        self.host, self.person, self.party_id, self.thinking_s = host, person, party_id, thinking_s
        self.round_of_notice, self.called_at = {}, {}

    async def look(self, texts):
        party = await self.host.server.service.store.load_party(self.party_id)
        number, now = len(party.sea.rounds) + 1, self.host.clock()
        if party.status is not Status.LIVE or party.find_seat(self.person.actor.id) not in party.awaited:
            return
        if any(self._calls(text, number) for text in texts):
            self.called_at.setdefault(number, now)
        if number in self.called_at and now - self.called_at[number] >= self.thinking_s:
            await fire(self.person, await target_for(self.host.server, self.party_id, self.person))

    def _calls(self, text, number):
        if "time to pick" in text and f"<@{self.person.actor.id}>" in text:
            return self.round_of_notice.setdefault(text, number) == number
        return re.search(rf"(?s)round {number}\b.*Still to pick: [^\n]*{self.person.name}", text)


class Hunter:
    """Plays on a private board, one hit at a time, and notes each shot that was answered."""

    def __init__(self, host, person, game_id, thinking_s):
        self.host, self.person, self.game_id, self.thinking_s = host, person, game_id, thinking_s
        self.answered, self.fired_at = set(), host.clock()

    async def look(self, texts):
        match = await self.person.server.service.store.load(self.game_id)
        seat = match.seat_of(self.person.actor.id)
        if match.may_fire(seat) and self.host.clock() - self.fired_at >= self.thinking_s:
            self.fired_at = self.host.clock()
            cell = (await self.person.ships())[0]
            if re.search(rf"(fired at|sank) .*{cell}\b|{cell}\b.*(hit|sank)", await fire(self.person, cell)):
                self.answered.add(cell)

    async def lost_shots(self):
        match = await self.person.server.service.store.load(self.game_id)
        fired = match.chart_of(match.seat_of(self.person.actor.id)).fired
        return self.answered - set(names(match.game.rules, fired))


async def fire(person, cell):
    """Returns the reply's text, if one came."""
    with unanswered():
        result = await person.member.slash(person.channel, "fire", target=cell)
        if result.response:
            return result.response.content
    return ""
