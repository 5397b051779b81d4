"""The site, as the settings describe it."""

from collections.abc import Callable

from yarl import URL

from bot.service.service import Service
from bot.settings.settings import Settings
from bot.web.core.discord_api import API_URL, DiscordApi
from bot.web.core.rates import Rates
from bot.web.core.site import Access, Site


def site_from(settings: Settings, service: Service, application_id: Callable[[], int | None]) -> Site:
    url, access = URL(str(settings.web_url).rstrip("/") + "/"), Access(settings.web_access)
    discord = None
    if settings.discord_token and settings.discord_client_secret:
        discord = DiscordApi(
            application_id,
            settings.discord_client_secret.get_secret_value(),
            settings.token(),
            url,
            URL(str(settings.discord_api_url)) if settings.discord_api_url else API_URL,
            str(settings.discord_proxy) if settings.discord_proxy else None,
        )
    return Site(service, url, access, settings.discord_token is not None, discord, Rates(settings.web_proxies))
