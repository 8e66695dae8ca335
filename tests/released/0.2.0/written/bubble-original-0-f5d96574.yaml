# The shot stops at (4.74, 0.50) and lands at (0, 4) after 2 bounces; for original it lands at (0,
# 5) after 2 bounces.
# Shrunk from case 2 of a sweep with seed 0.
format: 1
kind: bubble
name: 'original: wrong cell (f5d96574)'
allow_conventions: true
board: []
shot: {angle: 140, colour: B}
rows: 8
columns: 6
palette: 3
expect: {cell: [0, 4], bounces: 2, popped: [], dropped: [], score: 0}
