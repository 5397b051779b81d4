"""A bracket in words, and its division into parts that fit a phone. A part is named by its last pairing."""

from collections.abc import Callable, Sequence

from bot.game.match.duel import SHORTEST_WAIT_S
from bot.game.match.states import Pace
from bot.game.tournaments.knockout import FINAL, Bracket, Seed, players_in_round
from bot.game.tournaments.league import Line
from bot.game.tournaments.plan import Format, Plan
from bot.game.tournaments.repeating import Every
from bot.game.tournaments.tournament import YOU_ARE_OUT, Entrant, Stage, Tournament
from bot.i18n.formats import Sentences, duration, whole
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
    return f"{plan.name} #{plan.edition}" if plan.edition else plan.name


def tournament_terms(plan: Plan) -> str:
    rules = rules_summary(plan.rules)
    if plan.format is Format.RACE:
        terms = ngettext(
            "Race over {count} board: {rules}.", "Race over {count} boards: {rules}.", plan.boards, rules=rules
        )
    elif plan.format is Format.LEAGUE:
        terms = _("League: {rules}.", rules=rules)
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
            "Everybody meets everybody, in divisions of up to 8, each at their own pace. "
            "Play all your games by the deadline, or you come last."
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
    if tournament.stage is Stage.NEVER_BEGAN and tournament.is_race:
        return _("This race was called off: nobody started it before its deadline.")
    if tournament.stage is Stage.NEVER_BEGAN:
        return _("This tournament was called off: fewer than two players joined.")
    if tournament.champion is None:
        return _("This tournament ended without a champion.")
    return "👑 " + _("Champion: {player}", player=champion)


def division_name(league: Tournament, division: int) -> str:
    return _("Division {number} of {divisions}", number=division, divisions=league.divisions)


def league_score(line: Line) -> str:
    points = ngettext("{count} point", "{count} points", line.points)
    return f"{points} · {_('absent') if line.is_absent else f'{line.played}/{line.games}'}"


def movement(league: Tournament, division: int, place: int, lines: Sequence[Line]) -> str:
    """An arrow for a place that goes up or down next time."""
    if league.plan.repeat and place == 1 and division > 1 and not lines[0].is_absent:
        return "▲"
    return "▼" if league.plan.repeat and place == len(lines) and division < league.divisions else ""


def league_progress(league: Tournament, entrant: Entrant) -> str:
    if entrant.is_out:
        return translate(YOU_ARE_OUT)
    if entrant.seed is None:
        return _("You will play in the next one.")
    if entrant.division is None or league.stage.is_over:  # They are looking at another division than their own.
        return ""
    if left := len(league.rivals_to_play(entrant)):
        return ngettext("You have {count} game to play.", "You have {count} games to play.", left)
    return _("You have played all your games.")


def race_progress(race: Tournament, entrant: Entrant) -> list[str]:
    """Their place, and then what is left for them to play, if anything."""
    if entrant.is_out:
        return [translate(YOU_ARE_OUT)]
    table, left = race.race_table(), race.plan.boards - entrant.card.played
    place = _(
        "Your place: {place} of {players}, with {guesses}.",
        place=whole(table.index(entrant) + 1),
        players=whole(len(table)),
        guesses=guesses(race.total_of(entrant)),
    )
    if race.stage.is_over or left <= 0:
        return [place]
    to_play = ngettext(
        "{count} board to play. It counts as {guesses} until you finish it.",
        "{count} boards to play. Each counts as {guesses} until you finish it.",
        left,
        guesses=guesses(race.plan.rules.grid.size),
    )
    return [place, to_play]


def race_score(race: Tournament, entrant: Entrant) -> str:
    return f"{guesses(race.total_of(entrant))} · {entrant.card.sunk}/{race.plan.boards}"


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
