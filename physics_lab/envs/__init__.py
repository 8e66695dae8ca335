"""Gymnasium environments. Importing this registers them; `make_vec` gives batched ones."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environments need Gymnasium. In the lab\'s folder, run: pip install ".[gym]"',
        name=error.name,
    ) from None

__all__: list[str] = []

for _name, _place in {
    "Jenga-v0": "jenga:Jenga",
    "Bubble-v0": "bubble:Bubble",
    "Bubble-v1": "bubble:BubbleV1",
    "Match3-v0": "match3:Match3",
}.items():
    gymnasium.register(
        f"physics_lab/{_name}",
        entry_point=f"{__name__}.{_place}Env",
        vector_entry_point=f"{__name__}.{_place}VectorEnv",
    )
