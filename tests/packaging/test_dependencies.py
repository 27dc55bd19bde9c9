"""The tests run beside the development tools, which would hide a library that pyproject.toml forgets."""

import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.outside import ROOT

OURS = {"pegboard", "pegboard_engine", "pegboard_firmware"}
FROM_APT = {"lgpio", "spidev"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {
    canonicalize_name(Requirement(line).name)
    for line in (*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["camera"])
}


def test_every_library_that_the_board_imports_is_a_dependency():
    providers = packages_distributions()
    graph = grimp.build_graph("pegboard", "pegboard_engine", include_external_packages=True, cache_dir=None)
    libraries = (
        {module.partition(".")[0] for module in graph.modules} - OURS - FROM_APT - sys.stdlib_module_names
    )
    assert "gpiozero" in libraries
    undeclared = {name for name in libraries if DECLARED.isdisjoint(map(canonicalize_name, providers[name]))}
    assert undeclared == set()


def test_every_dependency_is_pinned_for_the_installer():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines}
    assert DECLARED - pinned == set()
