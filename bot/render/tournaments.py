"""A tournament's terms and its bracket in words. A part of a bracket fits a phone, and is named by its last pairing."""

from collections.abc import Callable

from bot.game.match.duel import SHORTEST_WAIT_S
from bot.game.match.states import Pace
from bot.game.tournaments.knockout import FINAL, Bracket, Seed, players_in_round
from bot.game.tournaments.league import LARGEST_DIVISION
from bot.game.tournaments.plan import Format, Plan
from bot.game.tournaments.repeating import Every
from bot.game.tournaments.tournament import YOU_ARE_OUT, Entrant, Stage, Tournament
from bot.i18n.formats import Sentences, duration
from bot.i18n.messages import Message, _, ngettext, translate
from bot.render.core.words import guesses, rules_summary
from bot.render.duels import terms_of

PLAYERS_IN_A_PART = 16
ROUNDS_IN_A_PART = 4


_REPEATS = {
    Every.DAILY: Message("It repeats every day."),
    Every.WEEKLY: Message("It repeats every week."),
    Every.MONTHLY: Message("It repeats every month."),
}


def parts_of(bracket: Bracket) -> list[int]:
    """The early rounds, sixteen players at a time, and then the last sixteen."""
    early = bracket.size // PLAYERS_IN_A_PART
    return [*range(early, 2 * early), FINAL] if early > 1 else [FINAL]


def part_holding(bracket: Bracket, number: int) -> int:
    if players_in_round(number) <= PLAYERS_IN_A_PART:
        return FINAL
    return next(part for part in parts_of(bracket) if any(number in each for each in rounds_of(bracket, part)))


def rounds_of(bracket: Bracket, part: int) -> list[range]:
    """The pairings of each of its rounds, the earliest first."""
    rounds = (range(part << back, (part + 1) << back) for back in reversed(range(ROUNDS_IN_A_PART)))
    return [numbers for numbers in rounds if numbers.start < bracket.size]


def part_name(bracket: Bracket, part: int) -> str:
    if part == FINAL:
        # Translators: the last four rounds of a knockout.
        return _("Last 16")
    # Translators: one part of a large knockout's bracket.
    return _("Section {number}", number=parts_of(bracket).index(part) + 1)


def round_name(number: int) -> str:
    match players_in_round(number):
        case 2:
            return _("Final")
        case 4:
            return _("Semi-final")
        case 8:
            return _("Quarter-final")
        case players:
            return _("Round of {players}", players=players)


def series_score(bracket: Bracket, number: int) -> str:
    return "{}–{}".format(*bracket.series[number].wins)


def pairing_line(bracket: Bracket, number: int, name_of: Callable[[Seed], str]) -> str:
    """For a pairing that has both its players."""
    series, (upper, lower) = bracket.series[number], bracket.rivals(number)
    if series.winner is None:
        line = _("{first} against {second}", first=name_of(upper), second=name_of(lower))
        return f"{line} ({series_score(bracket, number)})" if any(series.wins) else line
    winner, loser = name_of(series.winner), name_of(lower if series.winner == upper else upper)
    if bracket.is_walkover(number):
        return _("{winner} beat {loser} by walkover", winner=winner, loser=loser)
    line = _("{winner} beat {loser}", winner=winner, loser=loser)
    return f"{line} ({max(series.wins)}–{min(series.wins)})" if bracket.best_of > 1 else line


def edition_name(plan: Plan) -> str:
    return numbered_name(plan.name, plan.edition)


def numbered_name(name: str, edition: int | None) -> str:
    return f"{name} #{edition}" if edition else name


def tournament_terms(plan: Plan) -> str:
    rules = rules_summary(plan.rules)
    if plan.format is Format.RACE:
        terms = ngettext(
            "Race over {count} board: {rules}.", "Race over {count} boards: {rules}.", plan.boards, rules=rules
        )
    elif plan.format is Format.LEAGUE:
        terms = ngettext(
            "League over {count} board: {rules}.", "League over {count} boards: {rules}.", plan.boards, rules=rules
        )
    elif plan.best_of == 1:
        terms = _("Knockout: {terms}", terms=terms_of(plan.rules, plan.pace, plan.turn_s))
    else:
        terms = _(
            "Knockout, best of {games}: {terms}", games=plan.best_of, terms=terms_of(plan.rules, plan.pace, plan.turn_s)
        )
    return translate(Sentences(terms, _REPEATS[plan.repeat.every])) if plan.repeat else terms


def how_it_works(plan: Plan) -> str:
    if plan.format is Format.RACE:
        return _(
            "Play your boards at any time before the deadline. The fewest guesses in all win, "
            "and an unfinished board counts as {guesses}.",
            guesses=guesses(plan.rules.grid.size),
        )
    if plan.format is Format.LEAGUE:
        return _(
            "Anybody can join on any day, and play their boards when they like. The fewest guesses in all win "
            "a division of up to {players}, and an unfinished board counts as {guesses}.",
            players=LARGEST_DIVISION,
            guesses=guesses(plan.rules.grid.size),
        )
    if plan.pace is Pace.OWN:
        return _(
            "I mention you when your game is set. Fire all your shots within {time}, or you are out.",
            time=duration(plan.turn_s),
        )
    return _(
        "I mention you when your game is set. Press Ready within {time}, or you are out. "
        "If neither player does, the better seed goes through.",
        time=duration(max(plan.turn_s, SHORTEST_WAIT_S)),
    )


def outcome_in_words(tournament: Tournament, champion: str) -> str:
    """Of one that is over. `champion` is how to write them, if there is one."""
    if tournament.stage is Stage.CANCELLED:
        return _("An admin cancelled this tournament.")
    if tournament.stage is Stage.NEVER_BEGAN and tournament.plan.format is Format.RACE:
        return _("This race was called off: nobody started it before its deadline.")
    if tournament.stage is Stage.NEVER_BEGAN and tournament.is_league:
        return _("This league was called off before it began.")
    if tournament.stage is Stage.NEVER_BEGAN:
        return _("This tournament was called off: fewer than two players joined.")
    if tournament.champion is None:
        return _("This tournament ended without a champion.")
    return "👑 " + _("Champion: {player}", player=champion)


def knockout_progress(
    tournament: Tournament, bracket: Bracket, reader: Entrant, name_of: Callable[[Entrant], str]
) -> list[str]:
    if reader.is_out or reader.seed is None:
        return [translate(YOU_ARE_OUT)]
    number = bracket.latest_pairing_of(reader.seed)
    if bracket.series[number].winner not in (None, reader.seed):
        return [_("You went out in this round: {round}.", round=round_name(number))]
    if tournament.stage is not Stage.RUNNING:
        return []
    if not bracket.is_under_way(number):
        return [
            _("Your next round: {round}. I will mention you when your opponent is known.", round=round_name(number))
        ]
    rival = next(tournament.seeded(seed) for seed in bracket.rivals(number) if seed != reader.seed)
    playing = _("{round}: you are playing {rival}.", round=round_name(number), rival=name_of(rival))
    return [playing, series_so_far(bracket, number)] if bracket.best_of > 1 else [playing]


def series_so_far(bracket: Bracket, number: int) -> str:
    return _(
        "Best of {games}, at {score}. Running out of time loses them all.",
        games=bracket.best_of,
        score=series_score(bracket, number),
    )
