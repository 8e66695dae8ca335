# Boards and engines as other games have them.
kind: bubble
cases:
  # The centres of rows 0 and 2 are 0.9 to the side of the shot's line. It stops at (6.6, 2.67).
  - name: a full-size shot catches on a bubble beside its line
    board: [".......R", ".......R", ".......R"]
    launcher: [6.6, 17]
    shot: {angle: 90, colour: G}
    expect: {cell: [2, 6]}

  - name: with contact at 0.82 the same shot slips past
    board: [".......R", ".......R", ".......R"]
    launcher: [6.6, 17]
    contact: 0.82
    shot: {angle: 90, colour: G}
    expect: {cell: [0, 6]}

  # The centre turns at x = 7.5. It climbs 10.39 from (4, 10.89): 3.5 to the wall, 6.89 back.
  - name: eight columns and twelve rows
    board: []
    rows: 12
    columns: 8
    shot: {angle: 45, colour: "1"}
    expect: {cell: [0, 0], bounces: 1, contact_point: [0.608, 0.5]}

  # Row 0 is indented, so (1, 0) touches (0, 0) alone.
  - name: the first row is the short one
    board: |
      R R
      G . . B
    first_row: short
    shot: {cell: [0, 2], colour: R}
    expect: {dropped: [[1, 0], [1, 3]], score: 70}

  # Indented rows keep their fourth cell, and the right wall moves out to x = 4.5.
  - name: every row is full length
    board: [RGBY, "...Y"]
    columns: 4
    odd_rows: full
    shot: {cell: [1, 2], colour: Y}
    expect: {popped: [[0, 3], [1, 2], [1, 3]], board: [RGB]}

  # The default stepping never passes a collision, however fast the shot.
  - name: a very fast shot lands where a slow one does
    board: [".......R"]
    shot: {angle: 89, colour: G}
    engine: {speed: 100000}
    expect: {cell: [1, 7]}

  # At 3 diameters a frame the centre jumps from y = 5.82 to 2.82, over the shelf at 3.96, and then
  # to the ceiling. `physics-lab compare` lists every angle at which this frame rate goes wrong.
  - name: at 60 frames a second a fast shot tunnels
    board: [B, B, B, B, BGBGBGBG]
    shot: {angle: 90, colour: R}
    engine: {speed: 180, time_step: 1/60}
    expect:
      cell: [5, 6]
      simulation: {cell: [0, 7], tunnelled: true}

  # Frozen Bubble's pixels. The shot climbs 10.81 and so goes 9.07 sideways: 3.5 to the wall, and
  # back to x = 1.93. With rows that just touch and the usual launcher, it would end at x = 2.28.
  - name: rows a whole number of pixels apart
    board: []
    rows: 12
    columns: 8
    row_height: 28/32
    launcher: [4, 11.3125]
    shot: {angle: 50, colour: R}
    expect: {cell: [0, 1], bounces: 1}
