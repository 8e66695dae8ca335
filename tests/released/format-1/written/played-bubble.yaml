# greedy, under the standard rules.
format: 1
cases:
  - kind: bubble
    name: bubble seed 0, move 1
    description: 'greedy: Y at 86.3° to (2, 8)'
    board:
      - BBBBYBYYYYBRRBG
      - YRRBYGGYBBRRRY
    shot: {angle: 86.3, colour: Y}
    colours: YR
    expect: {cell: [2, 8], bounces: 0, popped: [[0, 6], [0, 7], [0, 8], [0, 9], [1, 7], [2, 8]], dropped: [], score: 60}
  - kind: bubble
    name: bubble seed 0, move 2
    description: 'greedy: R at 72.1° to (2, 12)'
    board:
      - BBBBYB....BRRBG
      - YRRBYGG.BBRRRY
    shot: {angle: 72.1, colour: R}
    colours: RG
    expect: {cell: [2, 12], bounces: 0, popped: [[0, 11], [0, 12], [1, 10], [1, 11], [1, 12], [2, 12]], dropped: [], score: 60}
  - kind: bubble
    name: bubble seed 0, move 3
    description: 'greedy: G at 97.8° to (2, 5)'
    board:
      - BBBBYB....B..BG
      - YRRBYGG.BB...Y
    shot: {angle: 97.8, colour: G}
    colours: G
    rows: 19
    expect: {cell: [2, 5], bounces: 0, popped: [[1, 5], [1, 6], [2, 5]], dropped: [], score: 30}
