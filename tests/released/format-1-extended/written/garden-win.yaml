# The shortest win that grading found, in the game with seed 1.
format: 1
cases:
  - kind: match3
    name: garden, move 1
    description: 'greedy: (1, 0) with (1, 1)'
    board:
      - .RBRG.
      - RGYYBB
      - BRxBBG
      - GYB.RY
      - RGBGRR
    swap: [[1, 0], [1, 1]]
    refill: BGRYYYRYYRYG
    gems: 4
    letters: RGBY
    specials: true
    squares: true
    diagonal: true
    expect:
      score: 30
      depth: 1
      board:
        - .BGRG.
        - GRBYBB
        - BYYBBG
        - GYB.RY
        - RGBGRR
  - kind: match3
    name: garden, move 2
    description: 'greedy: (1, 5) with (2, 5)'
    board:
      - .BGRG.
      - GRBYBB
      - BYYBBG
      - GYB.RY
      - RGBGRR
    swap: [[1, 5], [2, 5]]
    refill: YYRYYRYGGBBYBRGGYBGRRRGYGBRYRGRRRRBGBG
    gems: 4
    letters: RGBY
    specials: true
    squares: true
    diagonal: true
    expect:
      score: 3650
      depth: 8
      board:
        - .YYBR.
        - GRRhBGG
        - BGYhYGR
        - GBG.BG
        - RRGRRY
