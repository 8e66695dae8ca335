# Where a shot lands. The centre starts at (7.5, 17.82), climbs 17.32 to the ceiling, and turns
# at x = 0.5 and 14.5. Across the empty board it travels 17.32 / tan(angle) sideways.
kind: bubble
cases:
  - name: straight up to the ceiling
    board: []
    shot: {angle: 90, colour: R}
    expect: {cell: [0, 7], bounces: 0, contact_point: [7.5, 0.5]}

  # 10 sideways: 7 to the wall, and 3 back to x = 11.5.
  - name: one bounce at 60 degrees
    board: [RRG, BB]
    shot: {angle: 60, colour: R}
    expect: {cell: [0, 11], bounces: 1, popped: [], dropped: [], score: 0}

  # 17.32 sideways: 7, then 10.32 back to x = 4.18.
  - name: one bounce at 45 degrees
    board: []
    shot: {angle: 45, colour: R}
    expect: {cell: [0, 4], bounces: 1}

  # 47.59 sideways: 7 + 14 + 14, then 12.59 back to x = 1.91.
  - name: three bounces at 20 degrees
    board: []
    shot: {angle: 20, colour: R}
    expect: {cell: [0, 1], bounces: 3}

  - name: three bounces at 160 degrees, the mirror image
    board: []
    shot: {angle: 160, colour: R}
    expect: {cell: [0, 13], bounces: 3}

  # 992.29 sideways: 7 + 70 × 14, then 5.29 back to x = 9.21.
  - name: seventy-one bounces at 1 degree
    board: []
    shot: {angle: 1, colour: R}
    expect: {cell: [0, 9], bounces: 71}

  # The shot meets the bubble a little to the right of its middle.
  - name: a shot stops under the bubble that it hits
    board: [".......R"]
    shot: {angle: 89, colour: G}
    expect: {cell: [1, 7], bounces: 0}

  # (1, 6) and (1, 7) are equally near.
  - name: a tie goes to the lower column
    board: [".......R"]
    shot: {angle: 90, colour: G}
    expect: {cell: [1, 6], contact_point: [7.5, 1.499]}

  # The centres on either side are exactly 1 away, and contact is at 0.999.
  - name: a shot passes through a gap of its own width
    board: ["......R.R"]
    shot: {angle: 90, colour: G}
    expect: {cell: [0, 7]}

  # The nearest cell is in row 20, which the board does not have.
  - name: the board is full
    board: |
      . . . . . . . R
       . . . . . . . G
      . . . . . . . B
       . . . . . . . R
    rows: 4
    launcher: [7.5, 6]
    shot: {angle: 90, colour: Y}
    expect: {full: true, cell: null, score: 0}
