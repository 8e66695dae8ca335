# Special gems: 3h clears its row, 3v its column, 3b the 3 × 3 around it, and r is a rainbow.
# A gem that is blasted, and is in no run, scores its plain value.
kind: match3
specials: true
cases:
  - name: four in a row leave lightning where the swap was
    board: ["1121", "3415"]
    swap: [[0, 2], [1, 2]]
    refill: "060"
    expect: {score: 120, board: ["0 6 1h 0", "3 4 2 5"]}

  - name: an L leaves a bomb at its corner
    board: ["123", "145", "111"]
    refill: "0246"
    expect: {score: 90, board: ["0 2 4", "6 2 3", "1b 4 5"]}

  - name: five in a row leave a rainbow
    board: ["22022", "34256"]
    swap: [[0, 2], [1, 2]]
    refill: "1313"
    expect: {score: 500, board: ["13r13", "34056"]}

  # 30 for the run, and 15 + 20 for the rest of the row.
  - name: lightning clears its row
    board: ["3 4 5 6 3", "0 0h 0 1 2"]
    refill: "12121"
    expect: {score: 65, board: ["12121", "34563"]}

  # The run is 30. The lightning takes 25 and the bomb (15), which takes 20 + 30 + 35 + 50.
  - name: lightning sets off a bomb
    board: ["3 4 1b 5", "2 2 3 6", "0 0 0v 1"]
    refill: "012345601"
    expect: {score: 205, depth: 1, board: ["0123", "3456", "2011"]}

  # Three 6s are 150. The rainbow itself is worth nothing.
  - name: a rainbow takes the colour that it is swapped with
    board: ["r61", "246", "635"]
    swap: [[0, 0], [0, 1]]
    refill: "0340"
    expect: {score: 150, board: ["034", "041", "235"]}

  # The row and the column through (1, 1): 10 + 15 + 20 + 25 + 30.
  - name: two lightnings clear a cross
    board: ["5 3 6", "0h 1h 2", "6 4 5"]
    swap: [[1, 0], [1, 1]]
    refill: "01234"
    expect: {score: 100, board: ["012", "536", "645"]}

  - name: two rainbows clear the board
    board: ["rr", "01"]
    swap: [[0, 0], [0, 1]]
    refill: "3456"
    expect: {score: 25, board: ["34", "56"]}
