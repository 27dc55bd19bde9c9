"""A mock NetworkManager on a D-Bus of its own. The machine's own bus is never touched."""

import json
import subprocess
from functools import cache
from pathlib import Path

from tests.support.outside import missing, program
from tests.support.waiting import eventually

PYTHON = "/usr/bin/python3"
NETWORKS = {
    "Café": {"flags": 0, "strength": 30},
    "Home": {"flags": 0x100, "password": "correct horse ", "strength": 90},
    "New": {"flags": 0x400, "password": "short"},
    "Office": {"flags": 0x200},
    "Attic": {"flags": 0x100, "password": "up the stairs", "hidden": True},
    "Broken": {"flags": 0x100, "password": "no address here", "no_dhcp": True},
}


@cache
def _has_dbusmock():
    return Path(PYTHON).exists() and subprocess.call([PYTHON, "-c", "import dbusmock"]) == 0


class NetworkManager:
    def __init__(self, folder):
        if not _has_dbusmock():
            missing("Debian's python3-dbusmock")
        self._report = folder / "air.json"
        self._bus = subprocess.Popen(
            [program("dbus-daemon"), "--session", "--print-address", f"--address=unix:path={folder}/bus"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.address = self._bus.stdout.readline().strip()
        template = Path(__file__).with_name("network_manager_template.py")
        parameters = json.dumps({"networks": NETWORKS, "report": str(self._report)})
        self._mock = subprocess.Popen(
            [PYTHON, "-B", "-m", "dbusmock", "--system", "--template", template, "--parameters", parameters],
            env={"DBUS_SYSTEM_BUS_ADDRESS": self.address},
            stdout=subprocess.DEVNULL,
        )
        eventually(self._report.exists)

    @property
    def active(self):
        """The profile in use, or None."""
        return json.loads(self._report.read_text())["active"]

    @property
    def saved(self):
        profiles = json.loads(self._report.read_text())["saved"]
        return [(profile["name"], profile["security"].get("psk")) for profile in profiles]

    def stop(self):
        self._mock.kill()
        self._mock.wait()

    def close(self):
        self.stop()
        self._bus.kill()
        self._bus.communicate()
