kind: bubble
rows: 8
columns: 6
palette: 3
