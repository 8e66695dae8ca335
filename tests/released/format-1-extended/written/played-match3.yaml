# greedy, under the standard rules.
format: 1
cases:
  - kind: match3
    name: match3 seed 0, move 1
    description: 'greedy: (3, 4) with (4, 4)'
    board:
      - .BYRB.
      - BGBRBY
      - GGxGYY
      - YRY.RG
      - GRGRBR
    swap: [[3, 4], [4, 4]]
    refill: RBRYBRGBGGRYYYBGYB
    gems: 4
    letters: RGBY
    specials: true
    squares: true
    diagonal: true
    expect:
      score: 210
      depth: 2
      board:
        - .BYBR.
        - BGYGBR
        - GGBGGY
        - YRY.YY
        - GRGGBG
  - kind: match3
    name: match3 seed 0, move 2
    description: 'greedy: (2, 1) with (2, 2)'
    board:
      - .BYBR.
      - BGYGBR
      - GGBGGY
      - YRY.YY
      - GRGGBG
    swap: [[2, 1], [2, 2]]
    refill: RYYYBGYBYBBYRYGBB
    gems: 4
    letters: RGBY
    specials: true
    squares: true
    diagonal: true
    expect:
      score: 420
      depth: 3
      board:
        - .BYBY.
        - BGBBRR
        - GBGGBY
        - YRR.YY
        - GRGGBG
  - kind: match3
    name: match3 seed 0, move 3
    description: 'greedy: (4, 0) with (4, 1)'
    board:
      - .BYBY.
      - BGBBRR
      - GBGGBY
      - YRR.YY
      - GRGGBG
    swap: [[4, 0], [4, 1]]
    refill: BBYRYGBBYYRBRRYGBBBRRGGGRBRB
    gems: 4
    letters: RGBY
    specials: true
    squares: true
    diagonal: true
    expect:
      score: 1350
      depth: 4
      board:
        - .YBBR.
        - RRBGBR
        - BBhRGRY
        - GGR.YY
        - YBGGBG
