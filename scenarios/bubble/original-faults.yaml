# The original walks its ray over a square grid, half a cell at a time. Its wrong answers are
# pinned here, beside the right ones.
kind: bubble
cases:
  # Odd rows end at column 13.
  - name: the original lands off the board
    board: ["..............R"]
    shot: {angle: 67, colour: G}
    expect:
      cell: [1, 13]
      rules:
        original: {cell: [1, 14]}

  # (1, 1) touches (0, 1) and (0, 2), not (0, 0). The shot really passes by, to x = 1.87.
  - name: the original lands in mid-air
    board: [R]
    shot: {angle: 108, colour: G}
    expect:
      cell: [0, 1]
      rules:
        original: {cell: [1, 1]}

  # Above row 0 the original takes the ceiling cell without looking at it.
  - name: the original lands on top of another bubble
    board: ["....R"]
    shot: {angle: 120, colour: G}
    expect:
      cell: [0, 3]
      rules:
        original: {cell: [0, 4]}

  # Rows are 0.87 apart, not 1, so the original's shots fly 15% too far sideways.
  - name: the original misses even on an empty board
    board: []
    shot: {angle: 20, colour: G}
    expect:
      cell: [0, 1]
      bounces: 3
      rules:
        original: {cell: [0, 3], bounces: 4}

  # The original steps back from the bubble to its own starting cell, below the board.
  - name: the original does not see that the board is full
    board: [R, G, R, G]
    rows: 4
    columns: 2
    shot: {angle: 100, colour: B}
    expect:
      full: true
      rules:
        original: {full: false}

  # The original's best move for red is the sealed cell (0, 0). A shot aimed straight at that
  # cell, at 112 degrees, is stopped by (1, 0) at (1.21, 2.34), two rows short.
  - name: a sealed cell cannot be reached
    board: [.R, R]
    shot: {angle: 112, colour: R}
    expect: {cell: [2, 1], score: 30}
