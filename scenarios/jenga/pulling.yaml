# A hand draws a block out against friction. Forces are in weights of one block, mg.
kind: jenga
preset: real    # 75 × 25 × 15 mm, friction 0.4
cases:
  # The block carries a third of the three above it. Friction acts on its top under 1 mg and on
  # its bottom under 2 mg: 3 μmg, as in Ziglar (2006).
  - name: pull a middle block from under one layer
    layers: [111, 111, 111]
    pull: [1, 1]
    expect: {stands: true, pull_force: 1.2}

  # Under three layers it takes (2 × 3 + 1) μmg. Drawn sideways, it does not twist the tower.
  - name: pull a side block sideways
    layers: 5
    pull: [1, 0]
    pull_direction: sideways
    expect: {stands: true, pull_force: 2.8}

  # What is left on level 1 is one side block, and the load is half a block beyond its edge.
  - name: pull one of two side blocks
    layers: [111, 101, 111]
    pull: [1, 2]
    expect:
      stands: false
      rules:
        original: {stands: true}

  # The tower would stand without the block. But the hand pulls with 2 mg, 172.5 mm above level 0,
  # which moves the load of 20 mg by 17.25 mm on a block that reaches only 12.5.
  - name: a pull tips a thin tower
    layers: 010/010/010/010/010/010/010/010/010/010/010/010/111/111/111
    pull: [12, 1]
    expect:
      stands: false
      margin: -4.75
      rules:
        support: {stands: true}
