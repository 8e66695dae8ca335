"""Measure a user's bubble shooter from where its shots land.

A frame's worth of error hides a misplaced wall in any one shot, but not in hundreds. `model` says
how likely a landing is in a game of some figures, `fitting` finds the figures that make the
landings likeliest, and `survey` holds them against the case's keys.
"""
