"""Find a game by its name. Each is imported on first use, to keep start-up quick."""

from typing import Any

from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds import GAME_NAMES
from physics_lab.kinds.host import STANDARD, Host
from physics_lab.kinds.registry import folded_name


def host_named(game: str, rules: str = STANDARD) -> Host[Any, Any, Any]:
    match folded_name(game):
        case "jenga" if rules.lower() == "real":
            from physics_lab.kinds.jenga.real_host import HOST

            return HOST
        case "jenga":
            from physics_lab.kinds.jenga.host import HOSTS
        case "bubble":
            from physics_lab.kinds.bubble.host import HOSTS
        case "match3":
            from physics_lab.kinds.match3.host import HOSTS
        case _:
            raise InputError(unknown("game", game, GAME_NAMES))
    for host in HOSTS:
        if host.rules == rules.lower():
            return host
    raise InputError(unknown("rules", rules, [host.rules for host in HOSTS]))
