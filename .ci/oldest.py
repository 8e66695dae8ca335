"""Print what the tests need, each at exactly the lower bound that pyproject.toml gives it."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
del extras["dev"]  # The linters do not run the lab, and one of them needs a newer Rich.
for requirements in (project["dependencies"], *extras.values()):
    for requirement in requirements:
        if not requirement.startswith(project["name"]):
            name, bounds = requirement.split(">=")
            print(f"{name}=={bounds.partition(',')[0]}")
