"""Jenga: a tower is a list of layers such as "101", bottom first, where 1 is a block."""

from rules.jenga import original
from rules.jenga.batch import stands_batch
from rules.jenga.tower import to_blocks

__all__ = ["original", "stands_batch", "to_blocks"]
