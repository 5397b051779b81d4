"""The session's cookie: the one way in which a request says whose it is."""

from aiohttp import web

from bot.service.accounts.sign_in import SESSION_LIFE_S
from bot.service.core.actor import Actor
from bot.web.core.replies import browser_language
from bot.web.core.site import SITE, Site


def session_secret(request: web.Request) -> str | None:
    return request.cookies.get(_name(request.app[SITE]))


async def actor_of(request: web.Request) -> Actor | None:
    secret = session_secret(request)
    actor = await request.app[SITE].service.sign_in.actor(secret) if secret else None
    if actor and not actor.locale:
        return actor._replace(locale=browser_language(request))
    return actor


def set_session(site: Site, response: web.Response, secret: str | None) -> None:
    """None removes it."""
    response.set_cookie(
        _name(site),
        secret or "",
        max_age=SESSION_LIFE_S if secret else 0,
        path=site.url.raw_path,
        secure=site.is_https,
        httponly=True,
        samesite="Strict",
    )


def _name(site: Site) -> str:
    """Browsers share cookies among a host's ports, and keep others from setting one with these prefixes."""
    if not site.is_https:
        return f"battleship-{site.url.port}"
    return "__Host-battleship" if site.url.path == "/" else "__Secure-battleship"
