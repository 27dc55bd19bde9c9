"""The commented settings file that the installer puts in /etc."""

import re

import pytest

from pegboard.service.config import default_settings, load_settings
from pegboard.settings.change import flattened
from pegboard.settings.sources import from_file
from tests.support.outside import ROOT

FILE = ROOT / "systemd" / "config.toml"
DEFAULT = r"#(?=\w)"
# TOML cannot say "left out", so a setting whose default is that shows an example.
EXAMPLE = "# For example: "


@pytest.fixture
def uncommented(tmp_path):
    def without(mark):
        path = tmp_path / "config.toml"
        path.write_text(re.sub(f"(?m)^{mark}", "", FILE.read_text(encoding="utf-8")), encoding="utf-8")
        return path

    return without


def test_as_installed_it_sets_nothing():
    assert from_file(FILE) == {}


def test_uncommented_it_gives_exactly_the_defaults(uncommented):
    assert flattened(load_settings(uncommented(DEFAULT))) == flattened(default_settings())


def test_it_names_every_setting_that_has_a_default(uncommented):
    names = {name for name, value in flattened(default_settings()).items() if value is not None}
    assert set(from_file(uncommented(DEFAULT))) == names


def test_every_other_setting_has_an_example_that_works(uncommented):
    names = {name for name, value in flattened(default_settings()).items() if value is None}
    examples = from_file(uncommented(EXAMPLE))
    assert set(examples) == names
    assert examples.items() <= dict(flattened(load_settings(uncommented(EXAMPLE)))).items()
