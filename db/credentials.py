"""Finds the user name and password in a URL, even when the password was pasted without escaping."""

import re
from urllib.parse import quote, unquote

# An @ after one of these belongs to the option, as in ?user=me@server.
_OPTION = re.compile(r"[?&](user|password|host|dbname|options|application_name|passfile|ssl\w*)=")


def escape_credentials(url: str) -> str:
    """Parsers end a password at its first @, / or #, and would take the rest for the host, which gets printed."""
    scheme, separator, rest = url.partition("://")
    option = _OPTION.search(rest)
    end = rest.rfind("@", 0, option.start() if option else None)
    if end < 0:
        return url
    escaped = [quote(unquote(part), safe="", errors="replace") for part in rest[:end].split(":", 1)]
    return f"{scheme}{separator}{':'.join(escaped)}{rest[end:]}"
