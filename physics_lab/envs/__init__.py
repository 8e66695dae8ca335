"""Gymnasium environments. Importing this registers them; `make_vec` gives batched ones."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'The environments need Gymnasium. In the lab\'s folder, run: pip install ".[gym]"',
        name=error.name,
    ) from None

__all__: list[str] = []

for _name in ("Jenga", "Bubble", "Match3"):
    gymnasium.register(
        f"physics_lab/{_name}-v0",
        entry_point=f"{__name__}.{_name.lower()}:{_name}Env",
        vector_entry_point=f"{__name__}.{_name.lower()}:{_name}VectorEnv",
    )
