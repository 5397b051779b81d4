"""A tournament's announcements, the answers to its organiser, and a player's titles."""

from collections.abc import Sequence
from datetime import tzinfo

from discord import ButtonStyle

from bot.chat.board.grids import small
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Row, Screen, custom_id, say
from bot.chat.tournaments.entry_screens import entry_rows, start_line
from bot.chat.tournaments.screen_parts import (
    deadline_line,
    heading,
    message_link,
    outcome,
    play_button,
    player_name,
    standing_button,
    title,
)
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.formats import listed
from bot.i18n.messages import _, ngettext
from bot.render.races import division_name, placing, score_of

TITLES_NAMED = 3


def announcement(tournament: Tournament) -> Screen:
    """That a race has begun, or how a tournament ended. Only a champion is notified."""
    if tournament.stage is Stage.RUNNING:
        lines = [f"🏁 {_has_begun(tournament)}", deadline_line(tournament)]
        return Screen(lines, [[play_button(tournament), standing_button(tournament)]], private=False)
    champion = tournament.champion
    mention = champion.player_id if champion else None
    lines = [f"🏆 {title(tournament)}", outcome(tournament, f"<@{mention}>" if mention else None)]
    if champion and not tournament.is_knockout:
        lines.append(score_of(tournament, champion))
    for winner in tournament.division_winners():
        if winner.division and winner != champion:
            lines.append(f"{division_name(winner.division, [winner])}: {player_name(winner)}")
    rows = [[standing_button(tournament)]] if tournament.stage is Stage.FINISHED else []
    paused, resume = _paused(tournament)
    return Screen([*lines, *paused], [*rows, *resume], private=False, mention=mention)


def created_screen(tournament: Tournament, zone: tzinfo | None) -> Screen:
    """`zone` is given if a time of day was read in it."""
    lines = [_("{tournament} is open for joining: {link}", tournament=title(tournament), link=message_link(tournament))]
    if tournament.plan.starts_at:
        lines.append(start_line(tournament))
    else:
        lines.append(_("Use `/tournament start` when everybody has joined. It then runs by itself."))
    if not tournament.is_knockout:
        lines.append(deadline_line(tournament))
    if zone:
        lines.append(
            small(
                _(
                    "I read times in this server's time zone, {zone}. `/admin setup` sets it.",
                    zone=plain_name(str(zone)),
                )
            )
        )
    return Screen(lines)


def started_screen(tournament: Tournament) -> Screen:
    return say(_has_begun(tournament))


def cancel_question(tournament: Tournament) -> Screen:
    question = _(
        "Cancel {tournament}? Its games end with no result, and it has no champion.", tournament=title(tournament)
    )
    confirm = Button(_("Yes, cancel it"), custom_id("tournament-cancel", tournament.id), ButtonStyle.danger)
    return Screen([question], [[confirm, Button(_("Keep it"), custom_id("cancel"))]])


def cancelled_screen(tournament: Tournament) -> Screen:
    return Screen([title(tournament), outcome(tournament)], in_place=True)


def dropped_screen(tournament: Tournament, name: str) -> Screen:
    return say(
        _(
            "{player} is out of {tournament}, and cannot join it again.",
            player=plain_name(name),
            tournament=title(tournament),
        )
    )


def title_lines(names: Sequence[str]) -> list[str]:
    """For a player's record. `names` are those of the tournaments that they won, newest first."""
    newest = [plain_name(name) for name in names[:TITLES_NAMED]]
    if len(names) > TITLES_NAMED:
        newest.append("…")
    shown = listed(newest)
    line = ngettext("{count} tournament title: {names}", "{count} tournament titles: {names}", len(names), names=shown)
    return [f"🏆 {line}"] if names else []


def placing_lines(placings: Sequence[tuple[Tournament, Entrant]]) -> list[str]:
    """For a player's record."""
    return [small(f"{title(tournament)} · {placing(entrant)}") for tournament, entrant in placings]


def _has_begun(tournament: Tournament) -> str:
    return _("{tournament} has begun!", tournament=title(tournament))


def call_screen(tournament: Tournament) -> Screen:
    """For its entrants, whom the sender mentions."""
    if tournament.stage is Stage.OPEN:
        line = _("{tournament} starts {when}.", tournament=title(tournament), when=f"<t:{tournament.plan.starts_at}:R>")
        return Screen([f"⏰ {line}"], [[standing_button(tournament)]], private=False)
    if tournament.is_league:
        when = f"<t:{tournament.plan.ends_at}:R>"
        line = _("{tournament} ends {when}, and you have boards left to play.", tournament=title(tournament), when=when)
        return Screen([f"⏰ {line}"], [[play_button(tournament), standing_button(tournament)]], private=False)
    if tournament.is_knockout:
        line = _("{tournament} has begun. You have no game in the first round.", tournament=title(tournament))
        return Screen([line], [[standing_button(tournament)]], private=False)
    return Screen(
        [_("Your games in {tournament} are ready.", tournament=title(tournament))],
        [[play_button(tournament)]],
        private=False,
    )


def edited_screen(tournament: Tournament) -> Screen:
    lines = [_("Saved."), *heading(tournament)]
    if tournament.stage is Stage.OPEN:
        lines.append(start_line(tournament))
    if tournament.plan.closed:
        lines.append(_("Its entries are closed. It ends as soon as everybody has finished."))
    if tournament.plan.edition and tournament.plan.repeat is None:
        lines.append(_("This is the last of its series."))
    return Screen(lines)


def _paused(tournament: Tournament) -> tuple[list[str], list[Row]]:
    if tournament.plan.repeat is None or not tournament.plan.repeat.is_paused:
        return [], []
    resume = Button(_("Resume the series"), custom_id("tournament-resume", tournament.id))
    return [_("Nobody has entered three times in a row, so the series is paused. An organiser can resume it.")], [
        [resume]
    ]


def put_off_screen(tournament: Tournament) -> Screen:
    news = _(
        "I was offline when {tournament} should have begun, so I have put it off. "
        "An admin can start it sooner with `/tournament start`.",
        tournament=title(tournament),
    )
    return Screen([f"🏆 {news}", start_line(tournament)], entry_rows(tournament), private=False)
