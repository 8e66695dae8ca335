# Blocks with more than one support, where the forces have to be found and not just followed.
kind: stack
cases:
  # Nothing is under the plank's centre, and only a third of it is supported.
  - name: a bridge
    blocks:
      - {size: [1, 1, 2], position: [-2.5, 0, 1]}
      - {size: [1, 1, 2], position: [2.5, 0, 1]}
      - {size: [6, 1, 0.5], position: [0, 0, 2.25]}
    expect:
      stands: true
      rules:
        area: {stands: false}

  # The plank tips by a twentieth and comes to rest on the short pillar. That is a fall.
  - name: a bridge with one short pillar
    blocks:
      - {size: [1, 1, 2], position: [-2.5, 0, 1]}
      - {size: [1, 1, 1.95], position: [2.5, 0, 0.975]}
      - {size: [6, 1, 0.5], position: [0, 0, 2.25]}
    expect: {stands: false}

  # Both brackets overhang by more than half. The lintel presses on their tails and holds them.
  - name: a lintel holds two brackets
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5]}
      - {size: [2, 1, 0.5], position: [-1.2, 0, 1.25]}
      - {size: [2, 1, 0.5], position: [1.2, 0, 1.25]}
      - {size: [2, 1, 1], position: [0, 0, 2]}
    expect: {stands: true}

  # Glued together, the upper three would balance on the lowest brick. Loose, the top brick is too
  # light to hold down the two that hang out to each side.
  - name: a wall that fools support
    blocks:
      - {size: [2, 1, 0.5], position: [0, 0, 0.25]}
      - {size: [2, 1, 0.5], position: [-1.6, 0, 0.75]}
      - {size: [2, 1, 0.5], position: [1.6, 0, 0.75]}
      - {size: [2, 1, 0.5], position: [0, 0, 1.25]}
    expect:
      stands: false
      rules:
        support: {stands: true}

  # To tip, the upright must slide its top under the plank, which the fixed post holds back by
  # friction.
  - name: friction alone holds it up
    friction: 0.8
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5], fixed: true}
      - {size: [1, 1, 2], position: [1.15, 0, 2]}
      - {size: [1, 1, 3], position: [4.5, 0, 1.5], fixed: true}
      - {size: [4, 1, 0.5], position: [3, 0, 3.25]}
    expect:
      stands: true

  # The beam's centre is far beyond its ledge. A fixed block above can push down as hard as it must.
  - name: a beam clamped in a wall
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5], fixed: true}
      - {size: [6, 1, 0.5], position: [2, 0, 1.25]}
      - {size: [2, 1, 1], position: [0, 0, 2], fixed: true}
    expect:
      stands: true
      rules:
        original: {stands: false}

  # A block with nothing under it is no error. It falls.
  - name: a block in mid-air
    blocks:
      - {size: [1, 1, 1], position: [0, 0, 0.5]}
      - {size: [1, 1, 1], position: [0, 0, 2]}
    expect: {stands: false, margin: null}
