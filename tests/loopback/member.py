"""The client side: what a person can do in Discord's app."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Self

from .limits import BUTTON, STRING_SELECT, TEXT_INPUT, Json, walk
from .server import APP_ID, USE_EXTERNAL_APPS, Discord, Reply, snowflake

GUILD, CHANNEL = str(190_000_000_000 << 22), "810000000000000001"
MANAGE_GUILD = 1 << 5
EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31  # View, send, embed, attach, use commands.
COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
ANSWER_TIMEOUT_S = 60


class ClientRefuses(Exception):
    """Discord's own app would not send this, given the commands that the bot registered."""


@dataclass(frozen=True)
class Member:
    """A person in a channel; `guild=None` is a DM with the bot."""

    discord: Discord
    name: str = "player"
    admin: bool = False
    guild: str | None = GUILD
    channel: str = CHANNEL
    locale: str = "en-US"
    user_install: bool = False  # The app is on this person's account, and not in the server.
    external_apps: bool = True  # Otherwise the server keeps such an app's replies private.
    id: str = field(default_factory=snowflake)

    def elsewhere(self, *, guild: str | None = GUILD) -> Self:
        return replace(self, guild=guild, channel=snowflake())

    async def slash(self, command: str, /, **options: object) -> Reply:
        """Run a command such as `slash("admin reset", user=other)` and wait for its answer."""
        return await self.send(self.command(command, **options))

    async def autocomplete(self, command: str, /, **typed: str) -> Reply:
        interaction = self.command(command, **typed) | {"type": AUTOCOMPLETE}
        interaction["data"]["options"][-1]["focused"] = True
        return await self.send(interaction)

    async def click(self, message: Json, label: str) -> Reply:
        """Press the first enabled button whose label contains `label`."""
        labels = (part.get("label") or "" for part in walk(message["components"]) if not part.get("disabled"))
        return await self.press(message, next((full for full in labels if label.lower() in full.lower()), label))

    async def tap(self, message: Json, cell: str) -> Reply:
        """Taps a cell such as "C7", by way of its row if it has no key of its own."""
        if cell not in (part.get("label") for part in walk(message["components"])):
            await self.press(message, cell[0])
        return await self.press(message, cell)

    async def press(self, message: Json, label: str) -> Reply:
        """Press the button with exactly this label."""
        for part in walk(message["components"]):
            if part.get("label") == label and not part.get("disabled"):
                data = {"custom_id": part["custom_id"], "component_type": BUTTON}
                return await self.send(self._interaction(COMPONENT, data) | {"message": message})
        raise ClientRefuses(f"no enabled button labelled {label!r}")

    async def choose(self, message: Json, select: Json, value: str) -> Reply:
        data = {"custom_id": select["custom_id"], "component_type": STRING_SELECT, "values": [value]}
        return await self.send(self._interaction(COMPONENT, data) | {"message": message})

    async def submit(self, opened: Reply, *values: str) -> Reply:
        """Fill the text inputs of the modal that `opened` showed, in order."""
        assert opened.modal, "the reply opened no modal"
        inputs = [part for part in walk(opened.modal["components"]) if part["type"] == TEXT_INPUT]
        rows = [
            {"type": 1, "components": [{"type": TEXT_INPUT, "custom_id": part["custom_id"], "value": value}]}
            for part, value in zip(inputs, values, strict=False)
        ]
        interaction = self._interaction(MODAL_SUBMIT, {"custom_id": opened.modal["custom_id"], "components": rows})
        return await self.send(
            interaction | {key: opened.interaction[key] for key in {"message"} & set(opened.interaction)}
        )

    async def send(self, interaction: Json) -> Reply:
        reply = await self.discord.deliver(interaction)
        try:
            async with asyncio.timeout(ANSWER_TIMEOUT_S):
                await reply.answered.wait()
        except TimeoutError:
            raise TimeoutError(f"no answer to {interaction['data']}; faults: {self.discord.faults[-1:]}") from None
        return reply

    def command(self, command: str, /, **options: object) -> Json:
        """Build a command's interaction. Permissions are not checked: a server can override them."""
        root, *path = command.split()
        if (spec := self.discord.commands.get(root)) is None:
            raise ClientRefuses(f"/{root} is not registered")
        data = node = {"id": spec["id"], "name": root, "type": 1, "options": [], "resolved": {}}
        for name in path:
            spec = self._option(spec, name)
            node["options"].append(node := {"name": name, "type": spec["type"], "options": []})
        if missing := [o["name"] for o in spec.get("options", []) if o.get("required") and o["name"] not in options]:
            raise ClientRefuses(f"/{command} requires {missing}")
        for name, value in options.items():
            option = self._option(spec, name)
            if isinstance(value, Member):
                data["resolved"].setdefault("users", {})[value.id] = value._user()
                if self.guild:
                    data["resolved"].setdefault("members", {})[value.id] = value._membership()
                value = value.id
            self._check_value(option, value)
            node["options"].append({"name": name, "type": option["type"], "value": value})
        return self._interaction(COMMAND, data)

    @staticmethod
    def _option(spec: Json, name: str) -> Json:
        for option in spec.get("options", []):
            if option["name"] == name:
                return option
        raise ClientRefuses(f"{spec['name']} has no option {name!r}")

    @staticmethod
    def _check_value(option: Json, value: object) -> None:
        size, low, high = value, option.get("min_value"), option.get("max_value")
        if isinstance(value, str):
            size, low, high = len(value), option.get("min_length"), option.get("max_length") or 6000
        in_range = (low is None or size >= low) and (high is None or size <= high)
        offered = [choice["value"] for choice in option.get("choices") or []]
        if not in_range or (offered and value not in offered):
            raise ClientRefuses(f"{option['name']} does not take {value!r}")

    def _user(self) -> Json:
        return {
            "id": self.id,
            "username": f"user{self.id[-6:]}",
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
        }

    def _membership(self) -> Json:
        permissions = EVERYONE | (MANAGE_GUILD if self.admin else 0) | (USE_EXTERNAL_APPS if self.external_apps else 0)
        return {"roles": [], "flags": 0, "joined_at": "2024-01-01T00:00:00+00:00", "permissions": str(permissions)}

    def _interaction(self, kind: int, data: Json) -> Json:
        key = snowflake()
        common = {
            "id": key, "token": f"token-{key}", "application_id": APP_ID, "type": kind, "data": data, "version": 1,
            "channel_id": self.channel, "locale": self.locale, "app_permissions": str(EVERYONE),
            "attachment_size_limit": 10 << 20, "entitlements": [],
        }  # fmt: skip
        if self.guild is None:
            channel = {"id": self.channel, "type": 1, "recipients": [self._user()]}
            return common | {
                "user": self._user(),
                "channel": channel,
                "context": 1,
                "authorizing_integration_owners": {"0": "0"},
            }
        return common | {
            "guild_id": self.guild, "guild": {"id": self.guild, "locale": "en-US", "features": []}, "context": 0,
            "guild_locale": "en-US", "member": self._membership() | {"user": self._user()},
            "channel": {"id": self.channel, "type": 0, "name": "games", "position": 0, "guild_id": self.guild},
            "authorizing_integration_owners": {"1": self.id} if self.user_install else {"0": self.guild},
        }  # fmt: skip
