"""Translates between tournaments and the rows that store them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from bot.game.board.rules import Rules, make_rules
from bot.game.match.states import Pace
from bot.game.tournaments.knockout import FINAL, Bracket, Series
from bot.game.tournaments.league import Earned, Movement
from bot.game.tournaments.plan import Format, Plan
from bot.game.tournaments.race import Card
from bot.game.tournaments.repeating import Every, Repeat
from bot.game.tournaments.tournament import Entrant, Points, Stage, Tournament
from db.tournaments.tournaments import Row


def tournament_from(row: Row, entrants: Iterable[Mapping[Any, Any]] = ()) -> Tournament:
    plan = Plan(
        name=row["name"],
        format=Format(row["format"]),
        rules=make_rules(**row["rules"]),
        starts_at=row["starts_at"],
        best_of=row["best_of"],
        turn_s=row["turn_s"],
        boards=row["boards"],
        lasts_s=row["lasts_s"],
        ends_at=row["ends_at"],
        pace=Pace(row["pace"]),
        repeat=row["repeat"] and Repeat(**row["repeat"] | {"every": Every(row["repeat"]["every"])}),
        edition=row["edition"],
        role_id=row["role_id"],
        closed=row["closed"],
    )
    return Tournament(
        id=row["id"],
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        plan=plan,
        stage=Stage(row["stage"]),
        version=row["version"],
        message_id=row["message_id"],
        bracket=_bracket_from(row["bracket"], plan.best_of) if row["bracket"] else None,
        champion_id=row["champion_id"],
        entrants=tuple(map(entrant_from, entrants)),
        divisions=row["divisions"],
        event_id=row["event_id"],
    )


def new_row(tournament: Tournament) -> dict[str, Any]:
    plan = tournament.plan
    return changing_columns(tournament) | {
        "id": tournament.id,
        "version": tournament.version,
        "guild_id": tournament.guild_id,
        "channel_id": tournament.channel_id,
        "pace": plan.pace,
        "format": plan.format,
        "rules": _options_of(plan.rules),
        "best_of": plan.best_of,
        "turn_s": plan.turn_s,
        "boards": plan.boards,
        "lasts_s": plan.lasts_s,
    }


def changing_columns(tournament: Tournament) -> dict[str, Any]:
    return {
        "stage": tournament.stage,
        "name": tournament.plan.name,
        "repeat": tournament.plan.repeat and asdict(tournament.plan.repeat),
        "edition": tournament.plan.edition,
        "role_id": tournament.plan.role_id,
        "closed": tournament.plan.closed,
        "divisions": tournament.divisions,
        "starts_at": tournament.plan.starts_at,
        "ends_at": tournament.plan.ends_at,
        "bracket": _bracket_as_json(tournament.bracket) if tournament.bracket else None,
        "champion_id": tournament.champion_id,
    }


def _options_of(rules: Rules) -> dict[str, Any]:
    board = {"rows": rules.grid.rows, "cols": rules.grid.cols, "fleet": rules.fleet.spec}
    return board | {"origin": rules.origin, "turns": rules.turns, "spacing": rules.spacing}


def entrant_columns(entrant: Entrant) -> dict[str, Any]:
    """All but who they are, and the scores, which only their boards change."""
    earned = entrant.earned
    return {
        "is_out": entrant.is_out,
        "seed": entrant.seed,
        "division": entrant.division,
        "rating": entrant.rating,
        "earned_tier": earned.tier if earned else None,
        "is_relegated": earned is not None and earned.is_relegated,
        "place": entrant.place,
        "movement": entrant.movement,
    }


def entrant_from(row: Mapping[Any, Any]) -> Entrant:
    """Whoever has a final place keeps it when they are forgotten."""
    is_forgotten_in_play = row["player_id"] is None and row["place"] is None
    return Entrant(
        id=row["id"],
        player_id=row["player_id"],
        name=row["name"] or "",
        is_out=row["is_out"] or is_forgotten_in_play,
        seed=row["seed"],
        card=Card(row["played"], row["sunk"], row["guesses"], row["last_sunk_at"]),
        game_id=row["game_id"],
        division=row["division"],
        rating=row["rating"],
        earned=Earned(row["earned_tier"], row["is_relegated"]) if row["earned_tier"] else None,
        place=row["place"],
        movement=Movement(row["movement"] or Movement.STAYS),
        points=Points(**row["points"]) if row["points"] else None,
    )


def _bracket_as_json(bracket: Bracket) -> dict[str, Any]:
    return {"players": bracket.players, "series": [asdict(bracket.series[number]) for number in sorted(bracket.series)]}


def _bracket_from(stored: dict[str, Any], best_of: int) -> Bracket:
    series = (_series_from(each) for each in stored["series"])
    return Bracket(stored["players"], best_of, dict(enumerate(series, FINAL)))


def _series_from(stored: dict[str, Any]) -> Series:
    """Format 0007 counted no wins but earned ones."""
    wins, earned = stored["wins"], stored.get("earned", stored["wins"])
    return Series(tuple(wins), tuple(earned), stored["winner"], stored["game_id"], stored["channel_id"])
