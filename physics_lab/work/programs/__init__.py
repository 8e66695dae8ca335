"""A user's program as a rule: `--rule "exec:COMMAND"`."""
