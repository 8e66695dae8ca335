"""The kinds of case: each with its keys, answer, rules, witness, generator and shrinker."""

BUILT_IN_KINDS = ("jenga", "stack", "bubble", "match3")
GAME_NAMES = ("jenga", "bubble", "match3")
