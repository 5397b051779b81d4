"""A player's past games in words."""

from collections.abc import Callable

from bot.game.board.rules import Opponent, make_rules
from bot.i18n.formats import listed
from bot.i18n.messages import Message, _
from bot.render.core.titles import recording_name
from bot.render.core.words import guesses, opponent_title, rules_summary
from bot.render.daily import daily_name
from bot.render.tournaments import numbered_name
from bot.service.standings.profiles import Sort
from db.play.records import PastGame

SORTS = {
    Sort.ALL: Message("All games"),
    Sort.WON: Message("Wins"),
    Sort.LOST: Message("Losses"),
    Sort.DUEL: Message("Duels"),
    Sort.COMPUTER: Message("The computer"),
    Sort.DAILY: Message("Daily board"),
    Sort.PARTY: Message("Parties"),
}


def past_title(game: PastGame, write_name: Callable[[str], str]) -> str:
    if game.opponent == Sort.PARTY:
        return _("Party")
    if game.day is not None:  # Under its own day, whenever it was finished.
        return daily_name(game.day)
    if game.tournament_name and game.opponent == Opponent.SOLO:
        return write_name(numbered_name(game.tournament_name, game.edition))
    if game.opponent != Opponent.DUEL:
        return opponent_title(game.opponent)
    rival = write_name(game.rival.name if game.rival else _("Anonymous"))
    return recording_name(rival) if game.recording else _("Duel with {player}", player=rival)


def past_rules(game: PastGame) -> str:
    """Empty for a party, whose sea only follows from how many played."""
    if game.opponent == Sort.PARTY:
        return ""
    rules = rules_summary(make_rules(game.rows, game.cols, fleet=game.fleet, turns=game.turns, spacing=game.spacing))
    # Translators: follows a finished game's rules, as in "10×10, classic fleet, with hints".
    return listed([rules, _("with hints")]) if game.hinted else rules


def past_result(game: PastGame) -> str:
    if game.tournament_name and game.opponent == Opponent.SOLO:  # One board wins or loses nothing.
        return guesses(game.guesses) if game.rank == 1 else _("Not finished")
    if game.opponent == Sort.PARTY:
        return _("No result") if game.rank is None else _("Place {place}", place=game.rank)
    if game.rank is None:
        return listed([_("No result"), guesses(game.guesses)])
    return listed([_("Won") if game.rank == 1 else _("Lost"), guesses(game.guesses)])


def head_to_head_line(wins: int, losses: int, rival: str) -> str:
    return _("You against {rival}: {wins}–{losses}", rival=rival, wins=wins, losses=losses)


def parties_line(played: int, won: int) -> str:
    return _("Parties: {played} played, {won} won", played=played, won=won)
