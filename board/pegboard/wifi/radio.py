"""The Pi's Wi-Fi, through NetworkManager's D-Bus interface. Every call may wait for many seconds.

A password travels only in a message to NetworkManager: `nmcli` would want it on a command line.
"""

import logging
import time
from collections import deque
from contextlib import suppress
from typing import Any, Literal

from jeepney import (
    DBusAddress,
    DBusErrorResponse,
    MatchRule,
    Message,
    Properties,
    message_bus,
    new_method_call,
)
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from pegboard.common.value import Value

log = logging.getLogger(__name__)

Cause = Literal["password", "not-found", "no-address", "no-wifi", "failed"]
Security = Literal["none", "owe", "wpa-psk", "sae", "unsupported"]
"""NetworkManager's names for key management. WEP, and networks that ask for a login, are unsupported."""

REPLY_SECONDS = 25.0
SCAN_SECONDS = 10.0
ACTIVATE_SECONDS = 100.0
"""Longer than NetworkManager's own limits together, 25 s to associate and 45 s for an address."""

_NAME = "org.freedesktop.NetworkManager"
_MANAGER = "/org/freedesktop/NetworkManager"
_WIRELESS = "802-11-wireless"
# The numbers are those of NetworkManager's nm-dbus-interface.h.
_WIFI_DEVICE, _ACTIVATED, _FAILED = 2, 100, 120
_CAUSES: dict[int, Cause] = {5: "no-address", 7: "password", 8: "password", 17: "no-address", 53: "not-found"}
_SECURITY_FLAGS: dict[Security, int] = {"wpa-psk": 0x100, "sae": 0x400, "owe": 0x800}
_PRIVACY = 1


class WifiError(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Network(Value):
    ssid: bytes
    security: Security
    hidden: bool = False

    @property
    def name(self) -> str:
        """Anyone may name a network, with any bytes."""
        return "".join(it if it.isprintable() else "?" for it in self.ssid.decode(errors="replace"))

    @property
    def open(self) -> bool:
        return self.security in ("none", "owe")


class Radio:
    """Any call may raise a WifiError. Only one thread may use it at a time."""

    def __init__(self) -> None:
        self.hosting = False
        self.networks: tuple[Network, ...] = ()
        """Those in range at the last scan, the strongest first."""
        self._connection: DBusConnection | None = None

    def hang_up(self) -> None:
        """This ends a hotspot, and so does a crash. The next call connects again."""
        if self._connection:
            self._connection.close()
        self._connection, self.hosting = None, False

    def scan(self) -> None:
        device = self._device()
        before, end = self._get(device, "Device.Wireless")["LastScan"], time.monotonic() + SCAN_SECONDS
        self._call(device, "Device.Wireless", "RequestScan", "a{sv}", {})
        while (now := self._get(device, "Device.Wireless"))["LastScan"] == before and time.monotonic() < end:
            time.sleep(0.25)
        points = []
        for path in now["AccessPoints"]:
            with suppress(WifiError):  # It may just have gone out of range.
                points.append(self._get(path, "AccessPoint"))
        networks: dict[bytes, Network] = {}
        for point in sorted(points, key=lambda point: -point["Strength"]):
            if point["Ssid"].strip(b"\0"):
                networks.setdefault(point["Ssid"], Network(point["Ssid"], _security(point)))
        self.networks = tuple(networks.values())

    def profile_in_use(self) -> str | None:
        active = self._get(self._device(), "Device")["ActiveConnection"]
        return None if active == "/" else str(self._get(active, "Connection.Active")["Connection"])

    def go_back_to(self, profile: str) -> None:
        self._activate("ActivateConnection", "ooo", profile, self._device(), "/")

    def start_hotspot(self, name: str, password: str) -> None:
        self.hosting = False
        self.scan()  # NetworkManager does not scan from a hotspot.
        # Left to itself NetworkManager may pick channel 13, where many countries allow no hotspot.
        wireless = {"mode": ("s", "ap"), "band": ("s", "bg"), "channel": ("u", 6)}
        profile = _profile(Network(name.encode(), "wpa-psk"), **wireless)
        profile["connection"]["autoconnect"] = ("b", False)
        profile[f"{_WIRELESS}-security"] = {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", password),
            # Plain WPA2, with protected frames and WPS off (1). A Pi's chip fails to start with more.
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", 1),
            "wps-method": ("u", 1),
        }
        profile |= {"ipv4": {"method": ("s", "shared")}, "ipv6": {"method": ("s", "disabled")}}
        self._add_and_activate(profile, bound_to="dbus-client")
        self.hosting = True

    def join(self, network: Network, password: str) -> None:
        """Nothing is saved unless it works. It then takes the place of what was saved for that network."""
        self.hosting = False
        profile = _profile(network, mode=("s", "infrastructure"), hidden=("b", network.hidden))
        # Phones reach the board by IPv4, so a network that gives only IPv6 has failed.
        profile["ipv4"] = {"method": ("s", "auto"), "may-fail": ("b", False)}
        if network.security != "none":
            secret = {"psk": ("s", password)} if password else {}
            profile[f"{_WIRELESS}-security"] = {"key-mgmt": ("s", network.security), **secret}
        new = self._add_and_activate(profile, bound_to="none")
        self._call(new, "Settings.Connection", "Save")
        for old in self._call(f"{_MANAGER}/Settings", "Settings", "ListConnections")[0]:
            with suppress(WifiError):  # Another user's own profile cannot be read.
                (saved,) = self._call(old, "Settings.Connection", "GetSettings")
                if old != new and saved.get(_WIRELESS, {}).get("ssid") == ("ay", network.ssid):
                    self._call(old, "Settings.Connection", "Delete")

    def _add_and_activate(self, profile: dict[str, Any], bound_to: str) -> str:
        # A volatile profile is never written to the card, and goes when its connection does.
        options = {"persist": ("s", "volatile"), "bind-activation": ("s", bound_to)}
        arguments = (profile, self._device(), "/", options)
        return str(self._activate("AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *arguments)[0])

    def _activate(self, method: str, signature: str, *arguments: Any) -> Any:
        # The cause of a failure is told only in a signal: the device's own state moves straight on.
        device = arguments[1]
        changes = MatchRule(type="signal", interface=f"{_NAME}.Device", member="StateChanged", path=device)
        self._send(message_bus.AddMatch(changes))
        paths = self._call(_MANAGER, "", method, signature, *arguments)
        state, end = 0, time.monotonic() + ACTIVATE_SECONDS
        try:
            with self._bus().filter(changes, queue=deque()) as heard:
                while state not in (_ACTIVATED, _FAILED):
                    signal = self._bus().recv_until_filtered(heard, timeout=end - time.monotonic())
                    state, _was, reason = signal.body
        except OSError as error:
            log.warning("NetworkManager did not finish connecting: %r", error)
            raise WifiError("failed") from error
        if state == _FAILED:
            log.warning("NetworkManager could not connect. Its reason is number %d.", reason)
            raise WifiError(_CAUSES.get(reason, "failed"))
        return paths

    def _device(self) -> str:
        for device in self._call(_MANAGER, "", "GetDevices")[0]:
            if self._get(device, "Device")["DeviceType"] == _WIFI_DEVICE:
                return str(device)
        raise WifiError("no-wifi")

    def _get(self, path: str, interface: str) -> dict[str, Any]:
        (found,) = self._send(Properties(DBusAddress(path, _NAME, f"{_NAME}.{interface}")).get_all())
        return {name: value for name, (_signature, value) in found.items()}

    def _call(self, path: str, interface: str, method: str, signature: str = "", *arguments: Any) -> Any:
        address = DBusAddress(path, _NAME, f"{_NAME}.{interface}".rstrip("."))
        return self._send(new_method_call(address, method, signature, arguments))

    def _send(self, message: Message) -> Any:
        try:
            return unwrap_msg(self._bus().send_and_get_reply(message, timeout=REPLY_SECONDS))
        except (DBusErrorResponse, OSError) as error:
            log.warning("NetworkManager refused or did not answer: %r", error)
            # It is not installed, or its Wi-Fi is switched off, as on a Pi with no country.
            off = getattr(error, "name", "").endswith((".ServiceUnknown", ".Device.NotAllowed"))
            raise WifiError("no-wifi" if off else "failed") from error

    def _bus(self) -> DBusConnection:
        try:
            self._connection = self._connection or open_dbus_connection("SYSTEM")
        except (OSError, ValueError) as error:
            log.warning("There is no Wi-Fi, as the system's D-Bus cannot be reached: %s", error)
            raise WifiError("no-wifi") from error
        return self._connection


def _profile(network: Network, **wireless: tuple[str, object]) -> dict[str, Any]:
    return {
        "connection": {"id": ("s", network.name), "type": ("s", _WIRELESS)},
        _WIRELESS: {"ssid": ("ay", network.ssid), **wireless},
    }


def _security(point: dict[str, Any]) -> Security:
    flags = point["WpaFlags"] | point["RsnFlags"]
    unnamed: Security = "unsupported" if point["Flags"] & _PRIVACY else "none"
    return next((name for name, flag in _SECURITY_FLAGS.items() if flags & flag), unnamed)
