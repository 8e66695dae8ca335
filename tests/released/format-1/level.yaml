# Clear the board with at most 20 shots, in the order of `colours`.
# The greedy player won 14 of 100 games.
# The cases are a solution in 20 shots, which `run` replays.
# To try it yourself: physics-lab play bubble --player human --from FILE
format: 1
kind: bubble
grade: hard
win_rate: 0.14
cases:
  - name: level-02, shot 1
    board:
      - RRRRGGYRRYYBBBR
      - RBYYGRYBBYGBGG
      - RYBBGRRRBYYRRYY
      - YYYRYBGBRBRBRG
    colours: RGRBRGBRGYYRGRYGGYRR
    shot: {angle: 73.7, colour: R}
    expect: {cell: [4, 11], score: 70}
  - name: level-02, shot 2
    board:
      - RRRRGGYRRYYBBBR
      - RBYYGRYBBYGBGG
      - RYBBGRRRBYY..YY
      - YYYRYBGBRB...G
    colours: GRBRGBRGYYRGRYGGYRR
    shot: {angle: 72.5, colour: G}
    expect: {cell: [2, 12], score: 90}
  - name: level-02, shot 3
    board:
      - RRRRGGYRRYYBBBR
      - RBYYGRYBBYGB..
      - RYBBGRRRBYY....
      - YYYRYBGBRB....
    colours: RBRGBRGYYRGRYGGYRR
    shot: {angle: 81.7, colour: R}
    expect: {cell: [4, 9], score: 0}
  - name: level-02, shot 4
    board:
      - RRRRGGYRRYYBBBR
      - RBYYGRYBBYGB..
      - RYBBGRRRBYY....
      - YYYRYBGBRB....
      - '.........R.....'
    colours: BRGBRGYYRGRYGGYRR
    shot: {angle: 66.8, colour: B}
    expect: {cell: [1, 13], score: 50}
  - name: level-02, shot 5
    board:
      - RRRRGGYRRYY...R
      - RBYYGRYBBYG...
      - RYBBGRRRBYY....
      - YYYRYBGBRB....
      - '.........R.....'
    colours: RGBRGYYRGRYGGYRR
    shot: {angle: 86.5, colour: R}
    expect: {cell: [4, 8], score: 30}
  - name: level-02, shot 6
    board:
      - RRRRGGYRRYY...R
      - RBYYGRYBBYG...
      - RYBBGRRRBYY....
      - YYYRYBGB.B....
    colours: GBRGYYRGRYGGYRR
    shot: {angle: 94.1, colour: G}
    expect: {cell: [4, 6], score: 0}
  - name: level-02, shot 7
    board:
      - RRRRGGYRRYY...R
      - RBYYGRYBBYG...
      - RYBBGRRRBYY....
      - YYYRYBGB.B....
      - '......G........'
    colours: BRGYYRGRYGGYRR
    shot: {angle: 84, colour: B}
    expect: {cell: [3, 8], score: 60}
  - name: level-02, shot 8
    board:
      - RRRRGGYRRYY...R
      - RBYYGRY..YG...
      - RYBBGRRR.YY....
      - YYYRYBG.......
      - '......G........'
    colours: RGYYRGRYGGYRR
    shot: {angle: 47.6, colour: R}
    expect: {cell: [3, 7], score: 50}
  - name: level-02, shot 9
    board:
      - RRRRGGYRRYY...R
      - RBYYG.Y..YG...
      - RYBBG....YY....
      - YYYRYBG.......
      - '......G........'
    colours: GYYRGRYGGYRR
    shot: {angle: 92.5, colour: G}
    expect: {cell: [5, 6], score: 30}
  - name: level-02, shot 10
    board:
      - RRRRGGYRRYY...R
      - RBYYG.Y..YG...
      - RYBBG....YY....
      - YYYRYB........
    colours: YYRGRYGGYRR
    shot: {angle: 102.3, colour: Y}
    expect: {cell: [4, 4], score: 0}
  - name: level-02, shot 11
    board:
      - RRRRGGYRRYY...R
      - RBYYG.Y..YG...
      - RYBBG....YY....
      - YYYRYB........
      - '....Y..........'
    colours: YRGRYGGYRR
    shot: {angle: 125.9, colour: Y}
    expect: {cell: [4, 3], score: 90}
  - name: level-02, shot 12
    board:
      - RRRRGGYRRYY...R
      - RBYYG.Y..YG...
      - R.BBG....YY....
      - '...R..........'
    colours: RGRYGGYRR
    shot: {angle: 111.7, colour: R}
    expect: {cell: [2, 1], score: 70}
  - name: level-02, shot 13
    board:
      - '....GGYRRYY...R'
      - .BYYG.Y..YG...
      - ..BBG....YY....
      - '...R..........'
    colours: GRYGGYRR
    shot: {angle: 95.3, colour: G}
    expect: {cell: [1, 5], score: 170}
  - name: level-02, shot 14
    board:
      - '......YRRYY...R'
      - '......Y..YG...'
      - '.........YY....'
    colours: RYGGYRR
    shot: {angle: 132.9, colour: R}
    expect: {cell: [1, 8], score: 30}
  - name: level-02, shot 15
    board:
      - '......Y..YY...R'
      - '......Y..YG...'
      - '.........YY....'
    colours: YGGYRR
    shot: {angle: 93.3, colour: Y}
    expect: {cell: [2, 6], score: 30}
  - name: level-02, shot 16
    board:
      - '.........YY...R'
      - '.........YG...'
      - '.........YY....'
    colours: GGYRR
    shot: {angle: 145.1, colour: G}
    expect: {cell: [1, 11], score: 0}
  - name: level-02, shot 17
    board:
      - '.........YY...R'
      - '.........YGG..'
      - '.........YY....'
    colours: GYRR
    shot: {angle: 57.3, colour: G}
    expect: {cell: [2, 11], score: 30}
  - name: level-02, shot 18
    board:
      - '.........YY...R'
      - '.........Y....'
      - '.........YY....'
    colours: YRR
    shot: {angle: 134.1, colour: Y}
    expect: {cell: [2, 8], score: 60}
  - name: level-02, shot 19
    board:
      - '..............R'
    colours: RR
    shot: {angle: 71.1, colour: R}
    expect: {cell: [0, 13], score: 0}
  - name: level-02, shot 20
    board:
      - '.............RR'
    colours: R
    shot: {angle: 71.4, colour: R}
    expect: {cell: [1, 12], score: 30, board: []}
