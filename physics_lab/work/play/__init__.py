"""Playing the games: matches, hints, levels, and people at a terminal."""

GAME_NAMES = ("jenga", "bubble", "match3")
