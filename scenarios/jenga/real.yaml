# Real blocks differ in thickness by a tenth of a millimetre, so some carry nothing. Blocks are
# [level, index], and forces are in weights of one block.
kind: jenga
preset: real    # 75 × 25 × 15 mm, friction 0.4
cases:
  # The layer above bridges the thin block. A finger meets only the friction of its own weight.
  - name: a thin middle block is loose
    heights: [[15, 15, 15], [15, 14.9, 15], [15, 15, 15]]
    probe: [1, 1]
    expect: {stands: true, loose: [[1, 1]], probe_force: 0.4}

  # Six blocks ride on the thick one, so a finger has to slide all seven: 7 × 0.4.
  - name: a thick middle block frees both sides
    heights: [[15, 15, 15], [15, 15.2, 15], [15, 15, 15], [15, 15, 15]]
    probe: [1, 1]
    expect: {stands: true, loose: [[1, 0], [1, 2]], probe_force: 2.8}

  # The middle block is thicker than the mean of the sides, so the top lies on it and on the
  # thickest. The layer rule gets that right too.
  - name: the thinner side is loose
    heights: [[15.2, 15.1, 14.8], [15, 15, 15]]
    expect:
      stands: true
      loose: [[0, 2]]
      rules:
        layer: {loose: [[0, 2]]}

  # The layer rule takes the load to be over the middle block. Here its centre is at -15 mm, past
  # that block's edge, so it rocks on to block 0.
  - name: a load to one side fools the layer rule
    layers: [111, 010]
    heights: [[14.9, 15.1, 14.9], [null, 15, null]]
    offsets: [[null, null, null], [null, [-15, 0, 0], null]]
    expect:
      stands: true
      loose: [[0, 2]]
      rules:
        layer: {loose: [[0, 0], [0, 2]]}

  # Four blocks in nine are loose in such a tower, on average.
  - name: a tower out of the box
    layers: 18
    spread: 0.1
    seed: 3
    expect: {stands: true}

  # Perfect blocks would stand without it. But it carries all that is above, which rides out on it.
  - name: pulling a thick middle block brings the tower down
    heights: [[15, 15, 15], [15, 15.2, 15], [15, 15, 15], [15, 15, 15]]
    pull: [1, 1]
    expect:
      stands: false
      pull_force: 2.8
      drags: true
      rules:
        support: {stands: true}
