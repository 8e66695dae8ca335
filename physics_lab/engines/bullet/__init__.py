"""Stacks of boxes in PyBullet."""
