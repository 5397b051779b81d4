"""What /admin answers about seasons and members."""

from math import ceil

from discord import ButtonStyle

from bot.chat.core.names import plain_name
from bot.chat.core.screen import Attachment, Button, Row, Screen, cancel_button, custom_id, in_rows, page_buttons, say
from bot.chat.training.coach_screens import SHOTS_PER_PAGE, review_screen
from bot.game.match.states import Outcome, other_seat
from bot.i18n.formats import decimal, listed, signed
from bot.i18n.messages import _, ngettext
from bot.render.core.words import guesses, opponent_title, rules_summary
from bot.render.daily import public_puzzle_name
from bot.service.servers.member_games import GAMES_PER_PAGE, GamesPage, MemberGame
from bot.service.training.coach import Reviewed


def export_screen(season: int, players: int, file: Attachment) -> Screen:
    line = ngettext("Season {season}: {count} player.", "Season {season}: {count} players.", players, season=season)
    return Screen([line], attachment=file)


def new_season_question(season: int) -> Screen:
    question = _(
        "End season {season}? Standings and ratings restart, and `/leaderboard season:{season}` keeps these.",
        season=season,
    )
    confirm = Button(_("Start season {season}", season=season + 1), custom_id("season", season), ButtonStyle.danger)
    return Screen([question], [[confirm, cancel_button()]])


def season_begun(season: int) -> Screen:
    return say(_("Season {season} has begun.", season=season), in_place=True)


def removed_screen(name: str, had_standing: bool) -> Screen:
    name = plain_name(name)
    if not had_standing:
        return say(_("{name} is not in this season's standings.", name=name))
    done = _("{name} is off this season's standings. Games that they finish from now on count afresh.", name=name)
    return Screen([done, "-# " + _("To keep a player out, use `/admin ban`.")])


def ended_screen(name: str, games: int) -> Screen:
    name = plain_name(name)
    if not games:
        return say(_("{name} has no live game in this server.", name=name))
    return say(
        ngettext(
            "Ended {count} game of {name}, with no result.",
            "Ended {count} games of {name}, with no result.",
            games,
            name=name,
        )
    )


def banned_screen(name: str, is_new: bool) -> Screen:
    if not is_new:
        return say(_("{name} is banned here already.", name=plain_name(name)))
    return say(
        _(
            "{name} can still play, but is out of this server's standings, recaps and tournaments "
            "until `/admin unban`.",
            name=plain_name(name),
        )
    )


def unbanned_screen(name: str, was_banned: bool) -> Screen:
    if not was_banned:
        return say(_("{name} is not banned here.", name=plain_name(name)))
    return say(_("{name} is back, with their results from before the ban.", name=plain_name(name)))


def games_screen(page: GamesPage) -> Screen:
    """The member is named by a mention, which notifies nobody and needs no stored name."""
    member = f"<@{page.player_id}>"
    title = ngettext(
        "{member} has finished {count} game in this server.",
        "{member} has finished {count} games in this server.",
        page.total,
        member=member,
    )
    blocks = [title, _("They are banned from its standings.")] if page.banned else [title]
    numbered = list(enumerate(page.games, (page.number - 1) * GAMES_PER_PAGE + 1))
    blocks += [_game_lines(number, game) for number, game in numbered]
    if any(game.summary for game in page.games):
        blocks.append(
            "-# " + _("Skill is out of 100. Luck is hits against expectation: honest games scatter around 0.")
        )
    reviews = [
        Button(_("Review {number}", number=number), custom_id("member-review", page.player_id, game.view.id))
        for number, game in numbered
        if game.summary
    ]
    pager = page_buttons(page.number, ceil(page.total / GAMES_PER_PAGE), "member-games", page.player_id)
    return Screen(blocks, [*in_rows(reviews, 3), *pager], in_place=True)


def member_review_screen(reviewed: Reviewed, page: int | None) -> Screen:
    """It opens below the list, and turns its own pages in place."""
    view = reviewed.snapshot.view
    player = view.seats[view.seat]
    pages = ceil(len(reviewed.review.shots) / SHOTS_PER_PAGE)
    pager: list[Row] = page_buttons(page or 1, pages, "member-review", player.player_id, view.id)
    blocks = review_screen(reviewed, page or 1, None).blocks
    return Screen([_("Played by **{name}**", name=plain_name(player.name)), *blocks], pager, in_place=page is not None)


def _game_lines(number: int, game: MemberGame) -> str:
    view = game.view
    what = [opponent_title(view.opponent) if view.day is None else public_puzzle_name(view.day)]
    if view.kind.two_players:
        what.append(plain_name(view.seats[other_seat(view.seat)].name))
    if not view.rules.is_standard:
        what.append(rules_summary(view.rules))
    # Translators: the outcome of one game in a list, before "47 guesses".
    how = [_("Won") if view.outcome is Outcome.WON else _("Lost"), guesses(view.target.chart.fired.bit_count())]
    if view.seats[view.seat].hinted:
        how.append(_("with hints"))
    if summary := game.summary:
        how.append(_("skill {skill}, luck {luck}", skill=decimal(summary.skill, places=0), luck=signed(summary.luck)))
    lines = [f"`{number:2}` **{listed(what)}** <t:{view.ended_at}:R>", listed(how)]
    if game.too_lucky:
        lines.append("⚠️ " + _("Too lucky: honest play does this less than once in 1,000 games."))
    if game.sealed:
        lines.append("-# " + _("This daily board is still being played, so its review is closed."))
    return "\n".join(lines)
