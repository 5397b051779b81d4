"""A member's own bots, in the settings."""

from bot.game.match.states import PlayerKind
from bot.i18n.messages import _
from bot.service.bots.accounts import MOST_BOTS, NewToken
from bot.service.bots.ladder import known_as
from bot.service.core.actor import Actor
from bot.web.bots.schema import OwnBotJson, OwnBotsJson, QuestionJson, TokenJson
from bot.web.core.names import isolated
from bot.web.core.site import BOT_API, Site
from bot.web.play.schema import LinkJson
from db.bots.records import StoredBot


def can_own_bots(player: Actor | None) -> bool:
    return player is not None and player.kind is not PlayerKind.GUEST


def own_bots_title() -> str:
    return _("Your bots")


def own_bots_json(bots: list[StoredBot]) -> OwnBotsJson:
    return OwnBotsJson(
        title=own_bots_title(),
        about=_("Write a program that plays, and see how it ranks. You can have up to {limit}.", limit=MOST_BOTS),
        bots=[_own_bot_json(bot) for bot in bots],
        hasRoom=len(bots) < MOST_BOTS,
        nameLabel=_("The new bot's name"),
        makeLabel=_("Make a bot"),
    )


def token_json(made: NewToken, site: Site) -> TokenJson:
    return TokenJson(
        token=made.token,
        title=_("The token of {bot}", bot=isolated(known_as(made.bot, made.bot.owner_id).name)),
        warning=_("It is shown only now. Keep it private: whoever has it plays as this bot."),
        howToUse=_(
            "Your program sends it to {address} in the header “{header}”.",
            address=f"{site.url}{BOT_API}",
            header="Authorization: Bearer …",
        ),
        description=LinkJson(label=_("The API's description"), path=f"{BOT_API}openapi.json"),
        copyLabel=_("Copy the token"),
        copied=_("The token is copied."),
        notCopied=_("This browser does not let me copy. Select the token, and copy it yourself."),
    )


def _own_bot_json(bot: StoredBot) -> OwnBotJson:
    name = known_as(bot, bot.owner_id).name

    def question(label: str, detail: str) -> QuestionJson:
        return QuestionJson(label=label, title=isolated(name), detail=detail)

    once_revoked = _("Its token stops working. It keeps its results, and people can still play it.")
    # Translators: a button that makes a bot's token stop working.
    revoke = question(_("Revoke"), once_revoked)
    return OwnBotJson(
        path=f"bots/{bot.player.handle}",
        name=name,
        note=" ".join(_notes(bot)),
        newToken=question(_("New token"), _("Any earlier token of this bot stops working.")),
        revoke=revoke if bot.has_token else None,
        delete=question(_("Delete"), _("Delete this bot, with its games and results? This cannot be undone.")),
    )


def _notes(bot: StoredBot) -> list[str]:
    if bot.is_banned:
        return [_("The host has banned this bot, so it cannot play.")]
    seen_as = _("Strangers see this name, since you show yours.")
    if not bot.player.shows_name:
        alias = isolated(known_as(bot, None).name)
        seen_as = _("Strangers know it as {alias}, unless you show your name.", alias=alias)
    return [seen_as] if bot.has_token else [seen_as, _("It has no token.")]
