"""Playing the games: matches, hints, recordings and the engine as referee."""
