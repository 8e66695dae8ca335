# Gravity that is not vertical. One box gives way at min(atan μ, atan(width / height)).
kind: stack
cases:
  # atan 0.3 is 16.7°, long before a cube would tip at 45°.
  - name: a crate slides down a ramp
    friction: 0.3
    tilt: 20
    blocks:
      - {size: [1, 1, 1], position: [0, 0, 0.5]}
    expect: {stands: false, critical_angle: 16.7}

  # atan(1 / 4) is 14.04°, and friction would hold it up to 26.6°.
  - name: a tall box tips on a ramp
    tilt: 18
    blocks:
      - {size: [1, 2, 4], position: [0, 0, 2]}
    expect: {stands: false, critical_angle: 14.04}

  # The lorry goes toward +x and brakes at 0.4 g. The column's centre is 600 mm up, so its weight
  # bears 240 mm forward, and its base ends at 200.
  - name: braking topples a column of cartons
    acceleration: [-0.4, 0]
    blocks:
      - {size: [400, 600, 400], position: [0, 0, 200], mass: 8}
      - {size: [400, 600, 400], position: [0, 0, 600], mass: 8}
      - {size: [400, 600, 400], position: [0, 0, 1000], mass: 8}
    expect: {stands: false, margin: -40}

  # The same column, loaded against the headboard, leans on it and stays.
  - name: a headboard holds the column
    acceleration: [-0.4, 0]
    blocks:
      - {size: [100, 1000, 1400], position: [250, 0, 700], fixed: true, name: headboard}
      - {size: [400, 600, 400], position: [0, 0, 200], mass: 8}
      - {size: [400, 600, 400], position: [0, 0, 600], mass: 8}
      - {size: [400, 600, 400], position: [0, 0, 1000], mass: 8}
    expect: {stands: true}
