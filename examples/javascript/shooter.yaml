# The board of shooter.js. Lengths are its pixels, divided by the 48 across a bubble.
kind: bubble
rows: 14
columns: 11
odd_rows: full
palette: 5
row_height: 0.875       # 42
launcher: [5.75, 13.5]  # 276, 648
