"""How any engine of rigid bodies is questioned: scenes, runs, verdicts, loads and replays."""
