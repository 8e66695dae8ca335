kind: match3
rows: 6
columns: 6
gems: 3
