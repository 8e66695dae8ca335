"""Scenario files: loading, checking and saving them."""

FORMAT = 1
