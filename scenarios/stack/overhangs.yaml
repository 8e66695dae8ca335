# How far can blocks reach? Each `margin` here is worked out on paper: the distance from a load's
# centre of mass to the edge that carries it.
kind: stack
cases:
  # The upper block's centre is at 0.8, and its support ends at 1.
  - name: a block overhangs by less than half
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5]}
      - {size: [2, 1, 1], position: [0.8, 0, 1.5]}
    expect:
      stands: true
      margin: 0.2
      rules:
        area: {stands: false}  # 60% is supported.

  # The pair's centre, at 0.6, is over the base. The upper block's own is not over anything.
  - name: a block overhangs by more than half
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5]}
      - {size: [2, 1, 1], position: [1.2, 0, 1.5]}
    expect:
      stands: false
      margin: -0.2
      rules:
        original: {stands: true}

  # Each block is over the one below it, yet the upper two act at 1.2, beyond the edge at 1.
  - name: blocks that balance in pairs topple together
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5]}
      - {size: [2, 1, 1], position: [0.8, 0, 1.5]}
      - {size: [2, 1, 1], position: [1.6, 0, 2.5]}
    expect: {stands: false, margin: -0.2}

  # Steps of 1/8, 1/6, 1/4 and 1/2 of a length, each a little short of the limit, put the top block
  # wholly beyond the table's edge at x = 0.
  - name: a harmonic stack clears the table
    blocks:
      - {size: [12, 3, 1], position: [-6, 0, 0.5], fixed: true}
      - {size: [12, 1, 1], position: [-4.6, 0, 1.5]}
      - {size: [12, 1, 1], position: [-2.65, 0, 2.5]}
      - {size: [12, 1, 1], position: [0.25, 0, 3.5]}
      - {size: [12, 1, 1], position: [6.1, 0, 4.5]}
    expect: {stands: true}

  # The plank's own centre is 0.25 beyond the pillar. The weight on its tail brings the pair's to
  # (4 × 0.75 - 4 × 0.75) / 8 = 0.
  - name: a counterweight holds a plank
    blocks:
      - {size: [1, 1, 1], position: [0, 0, 0.5]}
      - {size: [4, 1, 0.5], position: [0.75, 0, 1.25], mass: 4}
      - {size: [1, 1, 1], position: [-0.75, 0, 2], mass: 4}
    expect: {stands: true}

  # The same shapes, but the weight is too light: (4 × 0.75 - 0.2 × 0.75) / 4.2 = 0.68.
  - name: a counterweight that is too light
    blocks:
      - {size: [1, 1, 1], position: [0, 0, 0.5]}
      - {size: [4, 1, 0.5], position: [0.75, 0, 1.25], mass: 4}
      - {size: [1, 1, 1], position: [-0.75, 0, 2], mass: 0.2}
    expect: {stands: false, margin: -0.179}

  # The carton is 80% supported, but its contents have slid to the far end, at 0.4 + 0.8.
  - name: a carton with its load at one end
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5]}
      - {size: [2, 1, 1], position: [0.4, 0, 1.5], com: [0.8, 0, 0]}
    expect:
      stands: false
      margin: -0.2
      rules:
        area: {stands: true}

  # The base is turned by 45°, so its bounding rectangle has corners where the base has none.
  - name: a turned base is smaller than its bounds
    blocks:
      - {size: [2, 2, 1], position: [0, 0, 0.5], yaw: 45}
      - {size: [1, 1, 1], position: [0.9, 0.9, 1.5]}
    expect:
      stands: false
      rules:
        original: {stands: true}
