"""The ladder, and a bot's page."""

from bot.game.board.rules import STANDARD
from bot.game.bots.ladder import BOARDS_FOR_A_PLACE, GUESSES_IF_LEFT
from bot.game.match.states import Person
from bot.i18n.formats import date, listed, whole
from bot.i18n.messages import _, ngettext
from bot.render.bots import about_the_ladder, how_it_is_measured, ladder_title, mean_guesses, rung_name
from bot.render.core import words
from bot.service.bots.ladder import BotProfile, Run, Rung
from bot.service.standings.leaderboards import PAGE_SIZE
from bot.web.bots.own_responses import own_bots_title
from bot.web.bots.schema import BarJson, BotJson, LadderJson, QuestionJson, SpreadJson
from bot.web.play.board_responses import figure
from bot.web.play.schema import LinkJson
from bot.web.standings.responses import NO_FIGURE
from bot.web.standings.schema import TableRowJson
from db.bots.records import BoardResult

GUESSES_IN_A_BAR = 5
FEWEST_GUESSES = sum(STANDARD.fleet.lengths)


def ladder_json(rungs: list[Rung], wanted_page: int, *, can_own_bots: bool) -> LadderJson:
    """A page past the end is the last."""
    pages = [rungs[first : first + PAGE_SIZE] for first in range(0, len(rungs), PAGE_SIZE)]
    number = min(wanted_page, len(pages))
    shown = pages[number - 1]
    own_elsewhere = [rung for rung in rungs if rung.is_own and rung not in shown]
    return LadderJson(
        title=ladder_title(),
        about=about_the_ladder(),
        rows=[_rung_json(rung) for rung in (*shown, *own_elsewhere)],
        page=number,
        hasMore=number < len(pages),
        smallPrint=[how_it_is_measured(), _("The yardsticks are the computer's levels, measured in the same way.")],
        ownBots=LinkJson(label=own_bots_title(), path="settings") if can_own_bots else None,
    )


def bot_json(profile: BotProfile) -> BotJson:
    newest, shown = profile.runs[0], profile.shown
    games = (_("Best game"), profile.best), (_("Worst finished game"), profile.worst)
    return BotJson(
        name=profile.bot.name,
        note=_("Your bot") if profile.is_own else "",
        figures=[
            # Translators: a bot's rank on the ladder.
            figure(_("Place on the ladder"), whole(profile.place) if profile.place else NO_FIGURE),
            figure(_("Mean guesses"), mean_guesses(shown.figure)),
        ],
        progress=None if newest.figure.has_place else _progress(newest),
        canBePlayed=profile.can_be_played,
        spread=_spread_json(profile) if profile.spread else None,
        games=[_game_json(label, board) for label, board in games if board],
        versionsTitle=_("Versions"),
        versions=[_version_json(run, is_on_the_ladder=run == shown and bool(profile.place)) for run in profile.runs],
        freshStart=_fresh_start(newest) if profile.is_own and newest.figure.has_place else None,
        smallPrint=how_it_is_measured(),
    )


def _rung_json(rung: Rung) -> TableRowJson:
    details, path = [mean_guesses(rung.figure)], None
    if isinstance(rung.who, Person):
        path = f"bots/{rung.who.handle}"
    else:
        # Translators: one of the computer's levels, shown among the bots for comparison.
        details.append(_("Yardstick"))
    if rung.is_own:
        details.append(_("Your bot"))
    return TableRowJson(
        place=str(rung.place), name=rung_name(rung, str), detail=" · ".join(details), path=path, isOwn=rung.is_own
    )


def _progress(run: Run) -> str:
    return _(
        "Version {version} has {boards} of the {needed} boards that a place takes.",
        version=run.version,
        boards=run.figure.boards,
        needed=BOARDS_FOR_A_PLACE,
    )


def _spread_json(profile: BotProfile) -> SpreadJson:
    bars, in_words, fewest = [], [], FEWEST_GUESSES
    for most in range(GUESSES_IN_A_BAR, GUESSES_IF_LEFT + 1, GUESSES_IN_A_BAR):
        if most < fewest:
            continue
        boards = sum(profile.spread.get(guesses, 0) for guesses in range(fewest, most + 1))
        bars.append(BarJson(most=most, boards=boards))
        if boards:
            in_words.append(f"{fewest}–{most}: {_boards(boards)}")
        fewest = most + 1
    return SpreadJson(
        title=_("Results of version {version}", version=profile.shown.version),
        legend=_("Boards, by the guesses that they took"),
        inWords=listed(in_words),
        bars=bars,
    )


def _game_json(label: str, board: BoardResult) -> TableRowJson:
    path = f"review/{board.game_id}"
    return TableRowJson(place="", name=label, detail=words.guesses(board.guesses), path=path, isOwn=False)


def _version_json(run: Run, *, is_on_the_ladder: bool) -> TableRowJson:
    name = _("Version {version}", version=run.version)
    boards = [_boards(run.figure.boards)] if run.figure.boards else []
    return TableRowJson(
        place="",
        name=_("Version {version}, on the ladder", version=run.version) if is_on_the_ladder else name,
        detail=" · ".join([mean_guesses(run.figure), *boards, date(run.started_at)]),
        path=None,
        isOwn=is_on_the_ladder,
    )


def _boards(count: int) -> str:
    return ngettext("{count} board", "{count} boards", count)


def _fresh_start(newest: Run) -> QuestionJson:
    return QuestionJson(
        # Translators: a button that begins a new version of a bot, with no results.
        label=_("Fresh start"),
        title=_("Begin version {version}?", version=newest.version + 1),
        detail=_(
            "It takes over on the ladder once it has {needed} boards. Earlier versions stay listed here, "
            "and any board that is open now counts as {left}.",
            needed=BOARDS_FOR_A_PLACE,
            left=GUESSES_IF_LEFT,
        ),
    )
