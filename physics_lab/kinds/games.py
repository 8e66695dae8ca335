"""Find a game by its name. Each is imported on first use, to keep start-up quick."""

from collections.abc import Sequence
from typing import Any, cast

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.plugins import built_in
from physics_lab.kinds import GAME_NAMES
from physics_lab.kinds.host import STANDARD, Host
from physics_lab.kinds.registry import folded_name


def host_named(game: str, rules: str = STANDARD) -> Host[Any, Any, Any]:
    if (name := folded_name(game)) not in GAME_NAMES:
        raise InputError(unknown("game", game, GAME_NAMES))
    if (name, rules.lower()) == ("jenga", "real"):
        return cast(Host[Any, Any, Any], built_in("kinds.jenga.real_host:HOST"))
    hosts: Sequence[Host[Any, Any, Any]] = built_in(f"kinds.{name}.host:HOSTS")
    for host in hosts:
        if host.rules == rules.lower():
            return host
    raise InputError(unknown("rules", rules, [host.rules for host in hosts]))
