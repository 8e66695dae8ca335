# It wants 75% of block 1 supported, but forces balance every block with 0.5 to spare.
# Shrunk from case 2 of a sweep with seed 0.
format: 1
kind: stack
name: 'area: wrongly falls (8c016da4)'
friction: 0.4
blocks:
  - {size: [2, 1, 1], position: [0, 0, 0.5]}
  - {size: [3, 1, 1], position: [0, 0, 1.5]}
expect: {stands: true}
