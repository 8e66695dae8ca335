"""Gymnasium environments. Importing this registers them; `make_vec` gives batched ones."""

from physics_lab.core import extras, guest  # noqa: F401
from physics_lab.core.errors import InputError

try:
    with extras.importing("gym", __name__):
        import gymnasium
except InputError as error:
    raise ModuleNotFoundError(str(error), name="gymnasium") from None

__all__: list[str] = []

for _name, _observer in {
    "Jenga-v0": "jenga:JengaObserver",
    "RealJenga-v0": "real_jenga:RealJengaObserver",
    "Bubble-v1": "bubble:BubbleObserver",
    "Match3-v0": "match3:Match3Observer",
}.items():
    gymnasium.register(
        f"physics_lab/{_name}",
        entry_point=f"{__name__}.base:GameEnv",
        vector_entry_point=None if "Real" in _name else f"{__name__}.base:GameVectorEnv",
        kwargs={"observer": f"{__name__}.{_observer}"},
    )
