"""What a finished match adds to the standings."""

from bot.game.match import Match
from bot.service.periods import Period
from db.records import Result


def results_of(match: Match) -> list[Result]:
    at = match.ended_at or 0
    periods = (Period.MONTH.key(at), Period.WEEK.key(at))
    return [
        Result(
            guild_id=match.guild_id,
            player_id=seat.player_id,
            opponent=match.opponent,
            periods=periods,
            won=match.winner == index,
            guesses=match.game.charts[index].fired.bit_count(),
            hits=match.game.charts[index].struck.bit_count(),
            sets_record=match.sets_record(index),
            at=at,
        )
        for index, seat in enumerate(match.seats)
        if seat.player_id is not None
    ]
