"""Grading levels: how often each player wins, and by how much."""
