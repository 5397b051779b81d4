"""The rules of tournaments: who meets whom, who goes through, and who wins a race."""
