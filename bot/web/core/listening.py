"""Opens the port of the site or of the metrics."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address


def listening_socket(host: str, port: int) -> socket.socket:
    """`::` takes IPv4 as well as IPv6. Raises OSError."""
    family = _family_of(host)
    takes_both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, dualstack_ipv6=takes_both)


def why_not_listening(error: OSError) -> str:
    """The system's words, without the address that Python adds to them."""
    return (error.strerror or str(error)).partition(" (while")[0]


def _family_of(host: str) -> socket.AddressFamily:
    """A name that has both kinds of address means its IPv4 one."""
    with suppress(ValueError):
        return socket.AF_INET6 if ip_address(host).version == 6 else socket.AF_INET
    try:
        families = {family for family, *_ in socket.getaddrinfo(host, None)}
    except UnicodeError:  # As for `127..1`.
        raise OSError(errno.EINVAL, "That is no address or name") from None
    return socket.AF_INET if socket.AF_INET in families else socket.AF_INET6
