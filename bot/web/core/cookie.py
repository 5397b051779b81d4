"""How a request says whose it is: by the session's cookie, or in an Activity by a header."""

from aiohttp import web

from bot.game.match.states import PlayerKind
from bot.service.accounts.sign_in import SESSION_LIFE_S
from bot.service.core.actor import Actor
from bot.web.core.replies import browser_language
from bot.web.core.site import SITE, Site

SUBPROTOCOL = "Sec-WebSocket-Protocol"


def session_secret(request: web.Request) -> str | None:
    site, headers = request.app[SITE], request.headers
    # A browser lets a script set only this one header of a socket.
    bearer = headers.get("Authorization", "").partition("Bearer ")[2] or _after_comma(headers.get(SUBPROTOCOL, ""))
    if bearer and site.discord:
        return bearer
    return (
        None if headers.get("Origin", "") == f"https://{site.activity_host}" else request.cookies.get(cookie_name(site))
    )


async def actor_of(request: web.Request) -> Actor | None:
    site, secret = request.app[SITE], session_secret(request)
    if not secret:
        return None
    actor = await site.service.sign_in.actor(secret)
    if actor is None or actor.kind is PlayerKind.GUEST:
        site.rates.members.pop(secret, None)
    else:
        site.rates.members[secret] = None
    return actor._replace(locale=browser_language(request)) if actor and not actor.locale else actor


def _after_comma(text: str) -> str:
    return text.partition(",")[2].strip()


def set_session(site: Site, response: web.Response, secret: str | None) -> None:
    """None removes it."""
    response.set_cookie(
        cookie_name(site),
        secret or "",
        max_age=SESSION_LIFE_S if secret else 0,
        path=site.url.raw_path,
        secure=site.is_https,
        httponly=True,
        samesite="Strict",
    )


def cookie_name(site: Site) -> str:
    """Browsers share cookies among a host's ports, and keep others from setting one with these prefixes."""
    if not site.is_https:
        return f"battleship-{site.url.port}"
    return "__Host-battleship" if site.url.path == "/" else "__Secure-battleship"
