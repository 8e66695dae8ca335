# The shot stops at (6.97, 0.50) and lands at (0, 6) after 1 bounce; for original it lands at (0, 5)
# after 1 bounce.
# Shrunk from case 2 of a sweep with seed 0.
format: 1
kind: bubble
name: 'original: wrong cell (c6f74e15)'
board: []
shot: {angle: 50, colour: R}
expect: {cell: [0, 6], bounces: 1, popped: [], dropped: [], score: 0}
