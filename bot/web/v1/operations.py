"""Runs one of the API's requests. A handler's annotations say what it takes and gives, here and in the description."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from aiohttp import web

from bot.game.errors import Refusal
from bot.service.service import Service
from bot.web.core.rates import Rate
from bot.web.core.replies import json_response
from bot.web.core.request import Body, checking, read_body
from bot.web.core.site import BOT_API, SITE, Site
from bot.web.v1.errors import error_response
from db.bots.records import StoredBot

MAX_BODY_BYTES = 32_768  # A hundred shots, generously indented.
REQUESTS = Rate("requests of a bot", 3000, 60)
WITH_A_NEW_TOKEN = Rate("requests with an unknown token from one address", 600, 60)

AnyHandler = TypeVar("AnyHandler", bound=Callable[..., Awaitable[Mapping[str, object]]])


@dataclass(frozen=True, slots=True)
class BotRequest:
    site: Site
    bot: StoredBot

    @property
    def service(self) -> Service:
        return self.site.service

    def count(self, rate: Rate, times: int = 1) -> None:
        self.site.rates.count_for(str(self.bot.player.id), rate, times)


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    handler: Callable[..., Awaitable[Mapping[str, object]]]
    takes: Mapping[str, type[Body]]  # By the names of the handler's arguments: `path`, `query` and `body`.
    gives: Any

    @property
    def route(self) -> web.RouteDef:
        return web.route(self.method, f"/{BOT_API}{self.path}", self._answer)

    async def _answer(self, http: web.Request) -> web.Response:
        try:
            request = await _identify(http)
            with request.service.admission.admit_bot(request.bot.player.id):
                return json_response(await self.handler(request, **await self._arguments(http)))
        except Exception as error:
            return error_response(http, error)

    async def _arguments(self, http: web.Request) -> dict[str, Body]:
        arguments = {}
        for name, given in (("path", http.match_info), ("query", http.query)):
            if name in self.takes:
                with checking():
                    arguments[name] = self.takes[name].model_validate_strings(dict(given))
        if "body" in self.takes:
            arguments["body"] = await read_body(http.clone(client_max_size=MAX_BODY_BYTES), self.takes["body"])
        return arguments


class Operations(list[Operation]):
    def add(self, method: str, path: str) -> Callable[[AnyHandler], AnyHandler]:
        def register(handler: AnyHandler) -> AnyHandler:
            types = get_type_hints(handler)
            takes: dict[str, type[Body]] = {name: types[name] for name in ("path", "query", "body") if name in types}
            self.append(Operation(method, path, handler, takes, types["return"]))
            return handler

        return register


async def _identify(http: web.Request) -> BotRequest:
    """By its token alone. A cookie counts for nothing here, so no page can act for a visitor."""
    site, token = http.app[SITE], _token_of(http)
    # Counted before the database is asked. Wrong tokens from an address do not shut out a bot that is playing there.
    if token in site.rates.bots:
        site.rates.count_for(str(site.rates.bots[token]), REQUESTS)
    else:
        site.rates.count(http, WITH_A_NEW_TOKEN)
    try:
        bot = await site.service.bots.with_token(token)
    except Refusal:
        site.rates.bots.pop(token, None)
        raise
    site.rates.bots[token] = bot.player.id
    return BotRequest(site, bot)


def _token_of(http: web.Request) -> str:
    scheme, _, token = http.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
