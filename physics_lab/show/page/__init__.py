"""One HTML page of results, with replays, that opens offline."""
