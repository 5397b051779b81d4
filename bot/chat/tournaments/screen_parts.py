"""What every message about a tournament is made of."""

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, custom_id
from bot.game.parsing.names import printable_name
from bot.game.tournaments.tournament import Entrant, Tournament
from bot.i18n.formats import duration
from bot.i18n.messages import _
from bot.render.tournaments import edition_name, outcome_in_words, tournament_terms

LONGEST_SHOWN_NAME = 20
OWN_PAGE = 0  # The page on which the reader is.


def short_name(entrant: Entrant) -> str:
    name = printable_name(entrant.name) or _("Anonymous")
    return name if len(name) <= LONGEST_SHOWN_NAME else name[: LONGEST_SHOWN_NAME - 1] + "…"


def player_name(entrant: Entrant) -> str:
    return plain_name(short_name(entrant))


def title(tournament: Tournament) -> str:
    return bold(plain_name(edition_name(tournament.plan)))


def heading(tournament: Tournament) -> list[str]:
    return [f"🏆 {title(tournament)}", small(tournament_terms(tournament.plan))]


def date_and_time(at: int | None) -> str:
    """Each reader sees it in their own time zone."""
    return f"<t:{at}:f> (<t:{at}:R>)"


def deadline_line(tournament: Tournament) -> str:
    if tournament.plan.ends_at is None:
        return _("Duration: {time}", time=duration(tournament.plan.lasts_s))
    return _("Deadline: {when}", when=date_and_time(tournament.plan.ends_at))


def outcome(tournament: Tournament, champion: str | None = None) -> str:
    """Of one that is over. `champion` is how to write them, if not by name."""
    return outcome_in_words(
        tournament, champion or (bold(player_name(tournament.champion)) if tournament.champion else "")
    )


def message_link(tournament: Tournament) -> str:
    return f"https://discord.com/channels/{tournament.guild_id}/{tournament.channel_id}/{tournament.message_id}"


def standing_button(tournament: Tournament, label: str = "", page: int = OWN_PAGE, *, disabled: bool = False) -> Button:
    # Translators: a button that shows a player their place in a tournament.
    return Button(label or _("My standing"), custom_id("tournament", tournament.id, page), disabled=disabled)


def play_button(tournament: Tournament, label: str = "") -> Button:
    return Button(label or _("Play"), custom_id("race", tournament.id), ButtonStyle.primary)


def quit_button(tournament: Tournament) -> Button:
    return Button(_("Leave the tournament"), custom_id("tournament-quit", tournament.id))
