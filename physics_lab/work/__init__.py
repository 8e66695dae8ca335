"""Judging many cases: run, sweep, play and data sets, with their workers and journal."""
