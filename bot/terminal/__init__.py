"""The same game in a terminal: coloured and compact on a screen, plain when piped."""
