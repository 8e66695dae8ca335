"""One step of a pile under its loads, with springs and Coulomb friction at its contact points.

A short step is a part of a motion. A very long one, in which nothing moves, shows it to be at rest.
"""
