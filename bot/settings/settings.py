"""Settings, from the environment or a `.env` file in the current folder or in BATTLESHIP_HOME."""

import re
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    AnyHttpUrl,
    BaseModel,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    PositiveInt,
    PrivateAttr,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from bot.exits import Exit, Fatal
from bot.settings.env_file import write_secret
from bot.settings.home import DATABASE_NAME, database_at_home, home_folder
from bot.settings.sources import Sources, unquoted
from db.core.urls import escape_credentials

TOKEN_STEPS = """\
To play in Discord, the bot needs a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Open its Bot page, press Reset Token, and copy the token.
  3. Put it in a file named .env in this folder, as DISCORD_TOKEN=..., or in the environment."""

Port = Annotated[int, Field(ge=1, le=65535)]
Host = Annotated[str, Field(pattern=r"^[\w.:%-]+$")]

_CTRL_V = "\x16"  # What the old console of Windows types in place of the clipboard.
_AROUND_A_PASTE = re.compile(r"\x1b\[20[01]~")
_FOR_THE_SITE = "WEB_HOST", "WEB_PORT", "WEB_ACCESS", "WEB_PROXIES", "DISCORD_CLIENT_SECRET"
_USELESS_WITHOUT = [
    ("METRICS_HOST", "METRICS_PORT"),
    *((name, "WEB_URL") for name in _FOR_THE_SITE),
    ("DISCORD_CLIENT_SECRET", "DISCORD_TOKEN"),
]


def _default_database() -> str:
    folder = home_folder() or user_data_path("discord-battleship", appauthor=False)
    return f"sqlite:///{folder / DATABASE_NAME}"


class Settings(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    discord_api_url: AnyHttpUrl | None = None
    discord_gateway_url: WebsocketUrl | None = None
    discord_proxy: AnyHttpUrl | None = Field(default=None, repr=False)
    shard_count: PositiveInt | None = None
    shard_ids: tuple[int, ...] = ()
    metrics_port: Port | None = None
    metrics_host: Host = "127.0.0.1"
    web_url: AnyHttpUrl | None = None
    web_host: Host = "127.0.0.1"
    web_port: Port = 8765
    web_access: Literal["invite", "open"] = "invite"
    web_proxies: tuple[IPvAnyNetwork, ...] = ()
    discord_client_secret: SecretStr | None = None

    _sources: Sources = PrivateAttr(default_factory=Sources)

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, given: dict[str, Any]) -> dict[str, Any]:
        bare = {name: unquoted(value) if isinstance(value, str) else value for name, value in given.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, token: str | None) -> str | None:
        if token and _CTRL_V in token:
            raise ValueError("Ctrl+V does not paste in this window. Right-click to paste")
        bare = token and _AROUND_A_PASTE.sub("", token).strip().strip("\"'").removeprefix("Bot ")
        if bare and not re.fullmatch(r"[!-~]+", bare):
            raise ValueError("a token has no spaces or special letters. Copy it again from the Bot page")
        return bare or None

    @field_validator("database_url")
    @classmethod
    def _no_stray_quote(cls, url: str) -> str:
        if url.startswith(("'", '"')) or url.endswith('"'):
            raise ValueError("a quote has no partner, or something follows it. Write the URL alone")
        return url

    @field_validator("discord_proxy", mode="before")
    @classmethod
    def _proxy_as_typed(cls, proxy: object) -> object:
        if not isinstance(proxy, str):
            return proxy
        return escape_credentials(proxy if re.match(r"\w+://", proxy) else f"http://{proxy}")

    @field_validator("discord_api_url", "discord_gateway_url", "web_url", mode="before")
    @classmethod
    def _no_credentials(cls, url: object) -> object:
        if "@" in str(url):
            raise ValueError("it takes no user name or password")
        return url

    @field_validator("web_url", mode="before")
    @classmethod
    def _one_whole_address(cls, url: object) -> object:
        if not isinstance(url, str):
            return url
        if re.search(r"[,;\s]", url) or len(re.findall("https?:?//", url, re.IGNORECASE)) > 1:
            raise ValueError("give one address only, as in https://games.example.org")
        if "://" not in url:
            raise ValueError("add https:// in front of it, as in https://games.example.org")
        return url

    @field_validator("web_url")
    @classmethod
    def _only_an_address(cls, url: AnyHttpUrl | None) -> AnyHttpUrl | None:
        if url and (url.query is not None or url.fragment is not None):
            raise ValueError("write it without ? or #, as in https://games.example.org/battleship")
        if url and url.host in ("0.0.0.0", "[::]"):
            raise ValueError("give the address that players open. The one to listen on goes in WEB_HOST")
        return url

    @field_validator("web_access", mode="before")
    @classmethod
    def _in_any_case(cls, access: str) -> str:
        return access.strip().lower()

    @field_validator("shard_ids", "web_proxies", mode="before")
    @classmethod
    def _listed(cls, ids: object) -> object:
        return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT")
        if len(set(self.shard_ids) & set(range(self.shard_count or 0))) != len(self.shard_ids):
            raise ValueError("SHARD_IDS must be different numbers from 0 to one less than SHARD_COUNT")
        return self

    @property
    def sources(self) -> Sources:
        return self._sources

    def origin(self, name: str) -> str:
        """Such as "DATABASE_URL from line 2 of .env"."""
        place = self._sources.places.get(name)
        return f"{name} from {place}" if place else f"the default, since {name} is not set"

    def token(self) -> str:
        if self.discord_token is None:
            without_discord = "Or play right here: battleship play, or in your browser: battleship web"
            steps = TOKEN_STEPS.replace("this folder", str(home_folder() or "this folder"))
            raise Fatal(f"DISCORD_TOKEN is not set.\n{steps}\n{without_discord}", Exit.BAD_SETTING)
        return self.discord_token.get_secret_value()


def load_settings(**overrides: str) -> Settings:
    sources = Sources.gather([name.upper() for name in Settings.model_fields])
    for name, needed in _USELESS_WITHOUT:
        if name in sources.values and needed not in sources.values:
            sources.warnings.append(f"{name} has no effect, since {needed} is not set.")
    given: dict[str, Any] = {name.lower(): value for name, value in sources.values.items()} | overrides
    try:
        settings = Settings(**given)
    except ValidationError as error:
        problems = ". ".join(_explain(problem, sources) for problem in error.errors())
        raise Fatal(f"Bad setting. {problems}.", Exit.BAD_SETTING) from None
    settings._sources = sources
    if home := home_folder():
        settings.database_url = database_at_home(settings.database_url, home, settings.origin("DATABASE_URL"))
    return settings


def save_token(token: str) -> None:
    write_secret("DISCORD_TOKEN", token)


def _explain(problem: ErrorDetails, sources: Sources) -> str:
    """Only a name, a place and a cause: a value may be a secret."""
    cause = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "string_pattern_mismatch":
        cause = "write a host's name or address alone, such as 0.0.0.0"
    if not problem["loc"]:
        return cause
    name = str(problem["loc"][0]).upper()
    return f"{name}, from {sources.places[name]}: {cause}" if name in sources.places else f"{name}: {cause}"
