# In wave 1, original clears 6 gems for 90, not 8 gems for 120.
# Shrunk from case 1 of a sweep with seed 0.
format: 1
kind: match3
name: 'original: wrong board (dcf24f0e)'
allow_conventions: true
board:
  - '121212'
  - '202121'
  - '020012'
  - '202121'
  - '121212'
  - '212121'
swap: [[2, 0], [2, 1]]
refill: '012012012012012012012012012012012012012012012'
gems: 3
rows: 6
columns: 6
marked: [[1, 0], [1, 1], [2, 0], [2, 1], [2, 2], [2, 3], [3, 0], [3, 1]]
expect:
  score: 120
  depth: 1
  board:
    - '012012'
    - '121221'
    - '012112'
    - '122121'
    - '121212'
    - '212121'
