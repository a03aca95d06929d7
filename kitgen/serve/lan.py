"""Which of this computer's addresses the players' phones can reach."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

from kitgen.problems import Source, refusal, series

# Adapters, as Linux, macOS and Windows name them.
_TUNNEL = re.compile(r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt)|tailscale|wireguard|wintun|zerotier|vpn")
_INTERNAL = re.compile(
    r"(?i)^(docker|br-|veth|virbr|vboxnet|vmnet|vnic|lx[cd]br|podman|cni|bridge1\d\d)"
    r"|virtualbox|vmware|hyper-v"
)
_ELSEWHERE = "203.0.113.1", 9  # on no real network (RFC 5737), so only a default route leads there


def lan_addresses(chosen: str | None = None) -> dict[str, str]:
    """Each address with the name of its adapter. The one to hand out is first."""
    adapters = {
        IPv4Address(ip.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    }
    if not adapters:
        hint = "Join the players' Wi-Fi or a phone's hotspot. It needs no internet."
        option = Source("--lan" if chosen is None else "--address")
        raise refusal("this computer is on no network", hint, option)
    routed = _default_route_address()
    ranked = sorted(adapters, key=lambda ip: _rank(ip, adapters[ip], routed))
    found = {str(ip): adapters[ip] for ip in ranked}
    if chosen is None:
        return found
    if chosen not in found:
        raise refusal(_why_not(chosen), f"Give {described(found)}.", Source("--address"))
    return {chosen: found[chosen]} | found


def described(addresses: dict[str, str]) -> str:
    return series((f"{address} ({adapter})" for address, adapter in addresses.items()), "or")


def is_virtual(adapter: str) -> bool:
    return bool(_TUNNEL.search(adapter) or _INTERNAL.search(adapter))


def _rank(ip: IPv4Address, adapter: str, routed: IPv4Address | None) -> tuple[object, ...]:
    return (
        ip != routed or bool(_TUNNEL.search(adapter)),  # a VPN takes the route, but has no phones
        is_virtual(adapter),
        ip.is_link_local,
        ip.packed[3] == 1,  # a network that this computer made, and not one that it joined
        not ip.is_private,
        ip.packed[0] != 192,  # as in most homes
        ip,
    )


def _default_route_address() -> IPv4Address | None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)  # which for UDP looks up the route, and sends nothing
        except OSError:
            return None
        return IPv4Address(probe.getsockname()[0])


def _why_not(chosen: str) -> str:
    try:
        ip = IPv4Address(chosen)
    except ValueError:
        return f'"{chosen}" is not an IPv4 address, which is four numbers with dots between'
    if ip.is_loopback or ip.is_unspecified:
        return f"phones cannot reach this computer at {ip}"
    return f"this computer does not have the address {ip}"
