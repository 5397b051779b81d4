"""A loopback Discord that also enforces what is switched on in the developer portal."""

from aiohttp import web

from .server import APP_ID, Discord, snowflake

ENTRY_POINT = 4


class PortalDiscord(Discord):
    def allow_installs(self, *, guild: bool, user: bool) -> None:
        kinds = ["0"] * guild + ["1"] * user
        self.application["integration_types_config"] = {kind: {} for kind in kinds}

    def switch_on_activities(self) -> None:
        self.commands["launch"] = {
            "id": snowflake(), "application_id": APP_ID, "type": ENTRY_POINT, "name": "launch", "handler": 2,
            "description": "Launch an activity", "description_localizations": {"fr": "Lancer une activité"},
        }  # fmt: skip

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            sent = await request.json()
            if "launch" in self.commands and not any(command.get("type") == ENTRY_POINT for command in sent):
                raise self._fault(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
            allowed = {int(kind) for kind in self.application.get("integration_types_config", "01")}
            self._require_valid([c["name"] for c in sent if not {*c.get("integration_types", ())} <= allowed])
        return await super()._commands(request)
