# The pieces of levels: jelly, ingredients, locked gems, and blockers that take several hits.
kind: match3
cases:
  - name: a gem that clears takes one layer of jelly
    board: ["0102", "1023", "2345"]
    jelly: ["12.1", "1...", "...."]
    swap: [[0, 1], [1, 1]]
    refill: "456"
    goal: {jelly: true}
    expect: {jelly: [".1.1", "1...", "...."], board: ["4562", "1123", "2345"]}

  - name: an ingredient falls to the bottom, and leaves in a wave of its own
    board: ["123", "4$5", "000"]
    refill: "3451"
    goal: {ingredients: 1}
    expect: {score: 30, depth: 2, board: ["315", "143", "425"]}

  - name: a locked gem matches, loses its lock and stays
    board: ["123", "00+0"]
    refill: "45"
    expect: {score: 30, board: ["425", "103"]}

  - name: nothing falls past a lock
    board: ["123", "45+6", "000"]
    refill: "34"
    expect: {board: ["324", "15+3", "4_6"]}

  - name: a blocker takes one hit in a wave, though two gems clear beside it
    board: ["0x2", "0x++3", "000"]
    refill: "45614"
    expect: {board: ["456", "1x+2", "4_3"]}
