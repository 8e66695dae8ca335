# Towers that the original rule gets wrong. It compares the centre of mass of the whole tower with
# the bounding rectangle of its lowest layer, and looks at nothing in between.
kind: jenga
cases:
  # The whole tower is well over its base, but the top layer is not over the one block under it.
  - name: a side block carries the tower
    layers: [111, 100, 111]
    expect:
      stands: false
      margin: -0.5
      rules:
        original: {stands: true}

  # Empty layers are skipped, so the top hangs in the air.
  - name: an empty layer in the middle
    layers: [111, 000, 111]
    expect:
      stands: false
      rules:
        original: {stands: true}

  # The base is taken to be the lowest layer that has a block, wherever that is.
  - name: an empty layer at the bottom
    layers: [000, 111]
    expect:
      stands: false
      rules:
        original: {stands: true}

  # The centre of mass is exactly on the base's edge, which the original counts as safe. The upper
  # block alone is half a width beyond it.
  - name: a centre of mass on the edge is not safe
    layers: [100, 010]
    expect:
      stands: false
      rules:
        original: {stands: true}

  # The original's notes have even layers along x, while its sums lay them along the other axis.
  # The lab follows the sums. Either way, one block is over its own footprint.
  - name: one side block on its own
    layers: [100]
    expect:
      stands: true
      rules:
        original: {stands: true}

  # The original game puts three blocks on top for each one that it takes, so both of its players
  # take middle blocks for ever. This is two layers after four such moves: 14 blocks from 6.
  - name: the tower that the original game grows
    layers: [101, 101, 101, 101, 111, 111]
    expect: {stands: true}
