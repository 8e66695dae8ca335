# Boards as levels have them: . is a hole, x a blocker, and _ a cell that nothing could fill.
kind: match3
cases:
  - name: a gem falls through a hole
    board: ["123", "0.5", "400"]
    swap: [[1, 0], [2, 0]]
    refill: "456"
    expect: {score: 30, board: ["456", "1.3", "425"]}

  - name: a blocker shelters the cell below it
    board: ["1x3", "425", "000"]
    refill: "45"
    expect: {board: ["4x5", "1_3", "425"]}

  # The 3 falls beside the blocker and slides in under it. Two new gems follow it down the column.
  - name: a gem slides in under a blocker
    board: ["345", "1x3", "425", "000"]
    diagonal: true
    refill: "012"
    expect: {board: ["041", "2x5", "133", "425"]}

  - name: a blocker breaks beside a match
    board: ["123", "4x5", "000"]
    refill: "4560"
    expect: {score: 30, board: ["456", "103", "425"]}

  # Four 1s at their plain value.
  - name: a square is a match
    board: ["113", "124", "210"]
    swap: [[1, 1], [2, 1]]
    refill: "5665"
    squares: true
    expect: {score: 60, board: ["563", "654", "220"]}

  - name: without rainbows, five in a row leave lightning
    board: ["22222"]
    specials: [lightning]
    refill: "0101"
    expect: {board: ["0 1 2h 0 1"]}

  - name: a game with its own letters, order of refill and points
    board: [RGB, RBG, RRR]
    refill: YPGPY
    refill_order: columns-up
    points: {run: 100}
    expect:
      score: 200
      waves: [{board: [GPY, PGB, YBG]}]
