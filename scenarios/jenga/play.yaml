# Positions that come up in a game. Layers are listed bottom first, and 1 is a block.
kind: jenga
cases:
  # Every contact is a unit square, so each survives until its edges have moved in by a half.
  - name: the tower as it comes out of the box
    layers: 18
    expect: {stands: true, margin: 0.5}

  # Two side blocks span as wide a base as three.
  - name: every middle block taken
    layers: 101/101/101/101/101/111
    expect: {stands: true}

  # One middle block is enough, as long as the load is over it.
  - name: every side block taken
    layers: 010/010/010/010/010/111
    expect: {stands: true, margin: 0.5}

  # After a side block has gone, the middle one must stay.
  - name: the middle block goes after a side block
    layers: [111, 111, 001, 111, 111]
    expect: {stands: false}

  # All 54 blocks, with hardly one left to take. A tower this thin sways in the engine, which has
  # to tell that from the start of a fall.
  - name: a late-game tower
    layers: 010/101/010/110/101/010/101/011/010/101/010/101/110/010/101/010/101/011/101/010/101/110/010/101/101/010/101/111/111/111/010
    expect: {stands: true}

  # The top block lies along the very edge, and is still over the layer that it crosses.
  - name: a side block is safe on top
    layers: [111, 111, 100]
    expect: {stands: true}

  # The two blocks above level 0 have their centre at x = -0.5, exactly over its edge. No
  # engine can decide that, and the lab says so.
  - name: balanced exactly on the edge
    layers: [100, 010, 100]
    expect: {stands: marginal, margin: 0}

  # The real game's blocks, in metres. The unit makes no difference.
  - name: real blocks in metres
    layers: [111, 110, 010, 011, 111]
    block: [0.075, 0.025, 0.015]
    expect: {stands: true}
