# Gems 0 to 6 are worth 10, 15, 20, 25, 30, 35 and 50. A run scores value × length, doubled for
# four and fivefold for five or more. Wave k counts k times.
kind: match3
cases:
  - name: three in a row
    board: ["0102", "1023", "2345"]
    swap: [[0, 1], [1, 1]]
    refill: "456"
    expect: {score: 30, depth: 1, board: ["4562", "1123", "2345"]}

  # The 2 above the run falls three cells.
  - name: three in a column
    board: ["20", "61", "36", "64"]
    swap: [[2, 0], [2, 1]]
    refill: "345"
    expect: {score: 150, board: ["30", "41", "53", "24"]}

  - name: four count double
    board: ["1121", "3415"]
    swap: [[0, 2], [1, 2]]
    refill: "0606"
    expect: {score: 120, board: ["0606", "3425"]}

  - name: five count fivefold
    board: ["22022", "34256"]
    swap: [[0, 2], [1, 2]]
    refill: "13131"
    expect: {score: 500}

  - name: both swapped gems make a line
    board: ["001", "110"]
    swap: [[0, 2], [1, 2]]
    refill: "234562"
    expect: {score: 75, depth: 1, board: ["234", "562"]}

  - name: a swap that makes no match is undone
    board: ["0102", "1023", "2345"]
    swap: [[2, 0], [2, 1]]
    expect: {score: 0, depth: 0, board: ["0102", "1023", "2345"]}

  - name: a dead board
    board: ["012", "120", "201"]
    swap: [[0, 0], [0, 1]]
    expect: {score: 0, dead: true}

  # The 0s clear for 30. The 1 at the top then falls beside two others: 2 × 45.
  - name: a fall makes a second wave
    board: ["123", "045", "056", "611", "034"]
    swap: [[3, 0], [4, 0]]
    refill: "234560"
    expect: {score: 120, depth: 2, board: ["560", "223", "345", "456", "634"]}

  # 30 + 2 × 45 + 3 × 60.
  - name: new gems make two more waves
    board: ["000"]
    refill: "111222345"
    expect: {score: 300, depth: 3, board: ["345"]}

  # Column by column, the board would end as 14, 25, 36.
  - name: holes are filled in reading order
    board: ["01", "01", "01"]
    refill: "123456"
    expect: {score: 75, board: ["12", "34", "56"]}

  # Java's generator gives 1, 5 and 6 from this seed.
  - name: the seed takes over when the refill runs out
    board: ["3333"]
    refill: "0"
    seed: 42
    expect: {score: 200, board: ["0156"]}
