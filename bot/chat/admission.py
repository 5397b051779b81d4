"""Admission lives in the service, for every front end. These names were released from here."""

from bot.service.admission import INTERACTIONS_REMEMBERED, MAX_IN_FLIGHT, MAX_IN_FLIGHT_PER_PLAYER, Admission

__all__ = ["INTERACTIONS_REMEMBERED", "MAX_IN_FLIGHT", "MAX_IN_FLIGHT_PER_PLAYER", "Admission"]
