# Cartons that hang over the end of a pallet's deck. Lengths are in millimetres.
kind: stack
description: A load tips once its centre of mass is past the edge of the deck, at x = 1200.
deck: [1200, 800]
cases:
  - name: a carton hangs over its deck by 40%
    blocks:
      - {size: [400, 300, 200], position: [1160, 400, 100]}
    expect: {stands: true, margin: 40}

  - name: a carton hangs over its deck by 60%
    blocks:
      - {size: [400, 300, 200], position: [1240, 400, 100]}
    expect: {falls: true}

  # Wrapped together, the two are one body, with its centre of mass at x = 1040.
  - name: the same carton, wrapped to its neighbour
    blocks:
      - {size: [400, 300, 200], position: [840, 400, 100], group: wrapped}
      - {size: [400, 300, 200], position: [1240, 400, 100], group: wrapped}
    expect: {stands: true}
