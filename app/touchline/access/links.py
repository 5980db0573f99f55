"""Join links, and the addresses that other devices reach this machine by."""

import socket
from ipaddress import IPv4Address
from urllib.parse import urlencode

import psutil

from touchline.access.gate import JOIN_PATH

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "utun")


def join_link(base_url: str, secret: str, then: str | None = None) -> str:
    query = "?" + urlencode({"next": then}, safe="/") if then else ""
    return f"{base_url.rstrip('/')}{JOIN_PATH}{secret}{query}"


def lan_addresses() -> list[str]:
    """Read from the adapters each time: a hotspot changes them, and may have no route out."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in up and not name.lower().startswith(_VIRTUAL)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    # A link-local address is what an adapter gives itself when it finds no network.
    usable = [address for address in addresses if not address.is_loopback]
    return [str(a) for a in [a for a in usable if not a.is_link_local] or usable]
