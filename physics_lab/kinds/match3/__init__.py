"""The kind `match3`: what a swap clears, and where the gems fall."""
