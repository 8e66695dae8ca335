# The board of jewels.js.
kind: match3
rows: 8
columns: 8
gems: 6
