"""The released names of what is in `beliefs`. Parameters called `suspects` take beliefs too."""

from bot.ai import beliefs

Leanings = beliefs.Leanings
Suspect = beliefs.ShipBelief
find_suspects = beliefs.find_beliefs
hit_chances = beliefs.hit_chances
