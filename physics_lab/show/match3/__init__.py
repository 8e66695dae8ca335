"""How match-3 cases are shown."""
