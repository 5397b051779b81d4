"""An invitation, for whoever has its link."""

from bot.game.party.evening import REMOVED
from bot.game.party.gathering import FULL
from bot.i18n.messages import Message, _, translate
from bot.render.duels import terms_of
from bot.render.party.words import RULES
from bot.service.duels.invitations import Invitation
from bot.web.core.names import isolated
from bot.web.duels.schema import InvitationJson

TAKEN = Message("This invitation has been taken, or has expired. Ask your friend for a new one.")


def invitation_json(invitation: Invitation) -> InvitationJson:
    host = isolated(invitation.host)
    headline = _("{player} challenges you to Battleship", player=host)
    terms = terms_of(invitation.rules, invitation.pace, invitation.time_s)
    if invitation.is_party:
        headline, terms = _("{player} invites you to a Battleship party", player=host), translate(RULES)
    return InvitationJson(
        headline=headline,
        terms=terms,
        refusal=translate(refusal) if (refusal := why_closed(invitation)) else None,
        ownGameId=str(invitation.game_id) if invitation.is_seated else None,
    )


def why_closed(invitation: Invitation) -> Message | None:
    if invitation.is_removed:
        return REMOVED
    if not invitation.is_open:
        return TAKEN
    return FULL if invitation.is_full else None
