"""Where bodies touch, or nearly do.

`finder` serves every shape. `boxes` finds only level patches between upright boxes, without NumPy.
"""
