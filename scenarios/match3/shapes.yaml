# Runs that cross. The standard rule clears both and counts the crossing gem in each, so five 1s
# always score 2 × 45. The original's answers are pinned beside them.
kind: match3
refill: "02346"
cases:
  - name: the original loses the stem of a T
    board: ["111", "213", "415"]
    expect:
      score: 90
      board: ["023", "243", "465"]
      rules:
        original: {score: 45, board: ["023", "213", "415"]}

  # The original takes the upright first, and then finds only two gems beside it.
  - name: the original loses the foot of an L
    board: ["123", "145", "111"]
    expect:
      score: 90
      board: ["023", "423", "645"]
      rules:
        original: {score: 45, board: ["023", "245", "311"]}

  - name: an L made by a swap clears all five
    board: ["2134", "5146", "1011"]
    swap: [[2, 0], [2, 1]]
    refill: "60235"
    expect:
      score: 90
      board: ["2602", "5334", "0546"]
      rules:
        original: {score: 45}

  # Here the original does count both arms, and so pays twice what it pays for the T.
  - name: the original pays a cross twice as much as a T
    board: ["213", "111", "415"]
    expect:
      score: 90
      board: ["023", "243", "465"]
      rules:
        original: {score: 90}

  # The original counts a special gem for this run, but never makes it.
  - name: the original promises a special gem and makes none
    board: ["1111"]
    specials: true
    expect:
      score: 120
      board: ["0 1h 2 3"]
      rules:
        original: {board: ["0234"]}
