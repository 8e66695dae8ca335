"""The kind `bubble`: where a shot lands, and what pops and drops."""
