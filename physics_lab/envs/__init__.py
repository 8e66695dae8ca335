"""Gymnasium environments. Importing this registers them; `make_vec` gives batched ones."""

from physics_lab.core import extras, guest  # noqa: F401
from physics_lab.core.errors import InputError

try:
    with extras.importing("gym", __name__):
        import gymnasium
except InputError as error:
    raise ModuleNotFoundError(str(error), name="gymnasium") from None

__all__: list[str] = []

for _name, _place in {
    "Jenga-v0": "jenga:Jenga",
    "Bubble-v1": "bubble:Bubble",
    "Match3-v0": "match3:Match3",
}.items():
    gymnasium.register(
        f"physics_lab/{_name}",
        entry_point=f"{__name__}.{_place}Env",
        vector_entry_point=f"{__name__}.{_place}VectorEnv",
    )

gymnasium.register("physics_lab/RealJenga-v0", entry_point=f"{__name__}.real_jenga:RealJengaEnv")
