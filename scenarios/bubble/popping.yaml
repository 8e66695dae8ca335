# What pops and what drops: 10 points for each bubble popped, 20 for each one dropped.
# A shot with a `cell` skips the flight.
kind: bubble
cases:
  - name: two alike stay
    board: [R]
    shot: {cell: [0, 1], colour: R}
    expect: {popped: [], score: 0, board: [RR]}

  # Y at (1, 2) also touches B at (0, 3). G hung from the reds alone.
  - name: four reds pop, G drops and Y stays
    board: |
      R R R B
       G . Y
    shot: {cell: [1, 1], colour: R}
    expect:
      popped: [[0, 0], [0, 1], [0, 2], [1, 1]]
      dropped: [[1, 0]]
      score: 60
      board: ["...B", "..Y"]

  - name: the smallest drop
    board: [RR, B]
    shot: {cell: [0, 2], colour: R}
    expect: {dropped: [[1, 0]], score: 50, board: []}

  # The original shows this as its demonstration of dropping, but it makes only a pair.
  - name: nothing drops without a pop
    board: [R.G, BB]
    shot: {cell: [0, 1], colour: G}
    expect: {popped: [], dropped: [], board: [RGG, BB]}

  # The chain runs down, across and up again to the ceiling at (0, 4).
  - name: a loop holds by its other end
    board: |
      R R . . Y
       B . . G
      . G B Y B
    shot: {cell: [0, 2], colour: R}
    expect: {dropped: [], score: 30}

  # With one link gone, (1, 0) and (2, 1) and (2, 2) have no way up.
  - name: a broken loop drops
    board: |
      R R . . Y
       B . . G
      . G B . B
    shot: {cell: [0, 2], colour: R}
    expect: {dropped: [[1, 0], [2, 1], [2, 2]], score: 90}

  # Walls hold nothing.
  - name: a bubble against the wall drops
    board: [RR, B, G, Y, P]
    shot: {cell: [0, 2], colour: R}
    expect: {dropped: [[1, 0], [2, 0], [3, 0], [4, 0]], score: 110}

  # At 60 degrees the shot comes off the right wall, and meets the ceiling at x = 11.5.
  - name: a bank shot pops and drops
    board: [".........RR", ".........B"]
    shot: {angle: 60, colour: R}
    expect: {cell: [0, 11], bounces: 1, dropped: [[1, 9]], score: 50}
