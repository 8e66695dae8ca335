"""Collect scenario files as tests, in the folders that `physics_lab_scenarios` names.

pytest imports this in every project that has the package installed, so it imports nothing else
of the lab until a scenario is found.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("physics_lab_scenarios", "Folders whose scenario files are tests.", type="paths")
    parser.addini("physics_lab_rules", "Rules that must agree with the simulation.", type="args")
    group = parser.getgroup("physics-lab")
    group.addoption(
        "--physics-lab-rule", action="append", default=[], metavar="RULE", help="One more rule."
    )
    group.addoption(
        "--physics-lab-no-sim", action="store_true", help="The exact rule stands in for the engine."
    )


def pytest_configure(config: pytest.Config) -> None:
    rules = config.getoption("--physics-lab-rule") + config.getini("physics_lab_rules")
    if rules and not _folders(config):
        remedy = "Name the folders of your scenarios under physics_lab_scenarios."
        raise pytest.UsageError(f"{rules[0]} has no case to judge. {remedy}")
    for folder in _folders(config):
        if not folder.exists():
            raise pytest.UsageError(f"physics_lab_scenarios: {folder} does not exist.")
        # Unless paths were typed, look here too, whatever `testpaths` says.
        implicit = config.args_source is pytest.Config.ArgsSource.TESTPATHS
        if implicit and not any(folder.is_relative_to(Path(a).resolve()) for a in config.args):
            config.args.append(str(folder))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    folders = _folders(parent.config)
    if not folders or not any(file_path.resolve().is_relative_to(folder) for folder in folders):
        return None
    from physics_lab.pytest_items import ScenarioFile
    from physics_lab.scenario.finding import is_scenario

    return ScenarioFile.from_parent(parent, path=file_path) if is_scenario(file_path) else None


def pytest_collection_finish(session: pytest.Session) -> None:
    """Refuse to pass a suite, or a rule that was typed, without a case."""
    if not (folders := _folders(session.config)) or session.testsfailed:
        return
    from physics_lab.core.errors import InputError
    from physics_lab.scenario.finding import scenario_files

    try:
        files = {path.resolve() for path in scenario_files(folders)}
    except InputError as error:
        raise pytest.UsageError(f"physics_lab_scenarios: {error}") from None
    typed = session.config.getoption("--physics-lab-rule")
    if typed and not any(item.path.resolve() in files for item in session.items):
        raise pytest.UsageError(f"{typed[0]} has no case to judge: no scenario was selected.")


def _folders(config: pytest.Config) -> list[Path]:
    return [Path(folder).resolve() for folder in config.getini("physics_lab_scenarios")]
