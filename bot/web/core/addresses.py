"""Reads a visitor's network address, in the forms that sockets and proxies give it."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

# Their last 32 bits are an IPv4 address: as a socket for both kinds shows it, and as a NAT64 gateway does.
_MAPPED, _TRANSLATED = IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96")


def read_address(text: str) -> Address | None:
    """It may have quotes, brackets and a port."""
    text = text.strip().strip('"')
    without_port = text.rpartition(":")[0]
    for host in (text, without_port):
        with suppress(ValueError):
            return _as_ipv4_if_it_is(ip_address(host.strip("[]")))
    return None


def plain_network(network: Network) -> Network:
    """In the form that `read_address` gives its addresses."""
    if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
        return IPv4Network((network.network_address.packed[-4:], network.prefixlen - _MAPPED.prefixlen))
    return network


def _as_ipv4_if_it_is(address: Address) -> Address:
    return IPv4Address(address.packed[-4:]) if address in _MAPPED or address in _TRANSLATED else address
