"""Everything that a player reads passes through here, as a whole sentence with named values.

`_`, `ngettext` and `pgettext` give text in the language being spoken. The rules and the service do not know their
reader, so they return a `Message` or a `Plural`, which a front end translates.
"""
