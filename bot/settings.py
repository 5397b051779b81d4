"""Settings, from the environment or a `.env` file in the current folder."""

import re
from pathlib import Path
from typing import Annotated, Self

from dotenv import set_key
from platformdirs import user_data_path
from pydantic import (
    AnyHttpUrl,
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.exits import Exit, Fatal

ENV_FILE = Path(".env")
TOKEN_STEPS = """\
To play in Discord, the bot needs a token:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Open its Bot page, press Reset Token, and copy the token.
  3. Put it in a file named .env in this folder, as DISCORD_TOKEN=..., or in the environment."""

Port = Annotated[int, Field(ge=1, le=65535)]


def _default_database() -> str:
    return f"sqlite:///{user_data_path('discord-battleship', appauthor=False) / 'battleship.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    discord_api_url: AnyHttpUrl | None = None
    discord_gateway_url: WebsocketUrl | None = None
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    metrics_port: Port | None = None
    metrics_host: str = "127.0.0.1"
    web_url: AnyHttpUrl | None = None
    web_host: str = "127.0.0.1"
    web_port: Port = 8080

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, token: str | None) -> str | None:
        bare = token and token.strip().strip("\"'").removeprefix("Bot ")
        if bare and not re.fullmatch(r"[!-~]+", bare):
            raise ValueError("a token has no spaces or special letters. Copy it again from the Bot page")
        return bare or None

    @field_validator("shard_ids", mode="before")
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

    def token(self) -> str:
        if self.discord_token is None:
            raise Fatal(
                f"DISCORD_TOKEN is not set.\n{TOKEN_STEPS}\nOr play right here: battleship play", Exit.BAD_SETTING
            )
        return self.discord_token.get_secret_value()


def load_settings(**overrides: str) -> Settings:
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_env_file_encoding(), **overrides)  # type: ignore[arg-type]
    except ValidationError as error:
        # Only names and causes: a value may be a secret.
        problems = (
            "".join(f"{str(name).upper()}: " for name in problem["loc"][:1])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        raise Fatal(f"Bad setting. {'. '.join(problems)}.", Exit.BAD_SETTING) from None
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise Fatal(f"Cannot read {ENV_FILE.absolute()}: {cause}.", Exit.BAD_SETTING) from None


def save_token(token: str) -> None:
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never", encoding=_env_file_encoding())
    except OSError as error:
        raise Fatal(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.", Exit.BAD_SETTING) from None


def _env_file_encoding() -> str:
    """PowerShell writes UTF-16 and Notepad may write UTF-8, each with a byte order mark."""
    start = ENV_FILE.read_bytes()[:3] if ENV_FILE.is_file() else b""
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    return "utf-8-sig" if start == b"\xef\xbb\xbf" else "utf-8"
