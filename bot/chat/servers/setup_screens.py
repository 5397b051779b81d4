"""A server's settings as a message, and the ping that one of them asks for."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.chat.client.permissions import Rights
from bot.chat.client.registration import OPTIONAL_PERMISSIONS
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Row, Screen, custom_id
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.formats import language_name, listed
from bot.i18n.languages import closest_language
from bot.i18n.messages import Message, _, translate
from bot.service.core.actor import Style
from bot.service.servers.settings import ServerSettings

_PERMISSIONS = {
    # Translators: this and the next five are Discord's permissions. Spell them as its own settings do.
    "view_channel": Message("View Channel"),
    "send_messages": Message("Send Messages"),
    "attach_files": Message("Attach Files"),
    "embed_links": Message("Embed Links"),
    "create_public_threads": Message("Create Public Threads"),
    "send_messages_in_threads": Message("Send Messages in Threads"),
}


_EXTRAS = {
    "manage_roles": Message("To give champions a role, I need **Manage Roles**."),
    "create_events": Message("To list tournaments among this server's events, I need **Create Events**."),
}


def setup_screen(
    settings: ServerSettings, next_recap_at: int | None, rights: Rights | None, changed: bool, notes: Sequence[str] = ()
) -> Screen:
    title = _("Saved. This server's settings:") if changed else _("This server's settings:")
    values = {
        "channel": f"<#{settings.channel_id}>" if settings.channel_id else _("none, so I announce nothing"),
        "hour": _recap_time(settings, next_recap_at),
        "timezone": (settings.timezone or "UTC").replace("_", " "),
        "style": f"`{settings.style or Style.TEXT}`",
        "role": _role(settings),
        "standard-only": _("only the standard board counts") if settings.standard_only else _("every board counts"),
        "language": _language(settings),
        "lobby": _("members can play strangers here") if settings.lobby else _("no games with strangers here"),
        "web-leaderboard": _("members see the leaderboard, in `/play` and on the site")
        if settings.web_leaderboard
        else _("members cannot see the leaderboard"),
        "monthly-seasons": _("a new season each month")
        if settings.monthly_seasons
        else _("seasons turn when you say so"),
    }
    blocks = [f"**{title}**", *(f"- `{option}` {value}" for option, value in values.items()), "", *notes]
    blocks += [f"⚠️ {warning}" for warning in _warnings(settings, rights)]
    blocks.append("-# " + _("To change one, give it as an option of `/admin setup`. `reset` undoes it."))
    blocks.append(
        "-# "
        + _(
            "To keep me to one channel: Server Settings → Integrations → this app → Channels. "
            "Deny All Channels there, and add that one."
        )
    )
    return Screen(blocks, [[_leaderboard_button(settings)]])


def _leaderboard_button(settings: ServerSettings) -> Button:
    if settings.web_leaderboard:
        return Button(_("Hide the leaderboard from members"), custom_id("open-ranks", 0))
    return Button(_("Show members the leaderboard"), custom_id("open-ranks", 1))


def moved_series_line(edition: Tournament) -> str:
    """After a change of the server's zone."""
    plan = edition.plan
    starts_at = plan.starts_at
    if edition.stage is Stage.RUNNING and plan.repeat:
        starts_at = plan.repeat.next_after(plan.ends_at or 0)
    return _(
        "**{name}** keeps its time of day in the new time zone. It next starts {when}.",
        name=plain_name(plan.name),
        when=f"<t:{starts_at}:F>",
    )


def with_offers(screen: Screen, interaction: discord.Interaction, *, offers_league: bool) -> Screen:
    """What the server could have besides. The usual invite link asks for neither permission."""
    blocks, rows = list(screen.blocks), list[Row]()
    if offers_league:
        rows.append(
            [
                Button(
                    _("Run a weekly league and the daily recap here"),
                    custom_id("tournament-weekly"),
                    ButtonStyle.primary,
                )
            ]
        )
    if missing := [need for flag, need in _EXTRAS.items() if not getattr(interaction.app_permissions, flag)]:
        blocks += [f"-# {translate(need)}" for need in missing]
        wanted = OPTIONAL_PERMISSIONS | discord.Permissions(**dict.fromkeys(_EXTRAS, True))
        link = discord.utils.oauth_url(
            interaction.application_id, permissions=wanted, guild=discord.Object(interaction.guild_id or 0)
        )
        rows.append([Button(_("Grant these permissions"), link, ButtonStyle.link)])
    return replace(screen, blocks=blocks, rows=[*screen.rows, *rows])


def role_ping(role_id: int, challenger: str) -> Screen:
    """A message of its own, since a mention in an edit notifies nobody."""
    text = _("{role} {name} is looking for a duel.", role=f"<@&{role_id}>", name=plain_name(challenger))
    return Screen([text], private=False, mention_role=role_id)


def _recap_time(settings: ServerSettings, next_at: int | None) -> str:
    if not settings.recap:
        return _("no daily recap")
    when = _("daily recap as the UTC day ends")
    if settings.hour is not None:
        when = _("daily recap at {time}", time=f"{settings.hour:02}:00")
    if next_at is None:
        return listed([when, _("once there is a channel")])
    return listed([when, _("next {when}", when=f"<t:{next_at}:R>")])


def _role(settings: ServerSettings) -> str:
    if settings.role_id is None:
        return _("nobody is pinged for open challenges")
    return _("{role} is pinged for open challenges, at most once in ten minutes", role=f"<@&{settings.role_id}>")


def _language(settings: ServerSettings) -> str:
    if settings.language:
        return language_name(settings.language)
    return _("{language}, following the server", language=language_name(closest_language(settings.locale)))


def _warnings(settings: ServerSettings, rights: Rights | None) -> list[str]:
    if rights is None:
        return [_("Discord did not tell me my permissions. If I am not a member of this server, add me to it.")]
    warnings = _missing_permissions(rights)
    role = f"<@&{settings.role_id}>"
    if rights.can_ping_role is None:
        warnings.append(_("That role no longer exists. Choose another."))
    elif not rights.can_ping_role:
        warnings.append(_("I cannot ping {role}. In that role's settings, allow anyone to mention it.", role=role))
    return warnings


def _missing_permissions(rights: Rights) -> list[str]:
    if rights.permissions is None:
        return [_("That channel no longer exists. Choose another.")]
    channel, warnings = f"<#{rights.channel_id}>", []

    def lacking(*flags: str) -> str:
        return listed(f"**{translate(_PERMISSIONS[flag])}**" for flag in flags if not getattr(rights.permissions, flag))

    # Without these two, Discord denies the others whatever they are set to.
    if missing := lacking("view_channel", "send_messages"):
        return [_("To post in {channel}, I need: {permissions}", channel=channel, permissions=missing)]
    if missing := lacking("attach_files", "embed_links"):
        warnings.append(_("For pictures in {channel}, I need: {permissions}", channel=channel, permissions=missing))
    if missing := lacking("create_public_threads", "send_messages_in_threads"):
        warnings.append(
            _("For tournament threads in {channel}, I need: {permissions}", channel=channel, permissions=missing)
        )
    return warnings
