"""This machine's address on the home network, read from its adapters. Nothing is sent."""

import logging
from ipaddress import IPv4Address, IPv4Network

import ifaddr

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
# The likeliest home range first. A public address is never a home one.
_HOME_RANGES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
_NOT_HOME = (
    *("br-", "bridge", "docker", "hyper-v", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun"),
    *("vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "wireguard", "zt"),
)


def home_address() -> str | None:
    """The address that a phone in the same house can reach, or None if there is none just now."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError as error:
        log.debug("Cannot list the network adapters: %s", error)
        return None
    found = [
        ip.ip
        for adapter in adapters
        if not adapter.nice_name.lower().startswith(_NOT_HOME)
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return next((ip for home in _HOME_RANGES for ip in found if IPv4Address(ip) in home), None)
