# A semicircular arch of ten stones, 100 in radius. One stone is written out, and turned nine times.
kind: stack
friction: 0.7
description: A semicircular arch needs a thickness of 0.1075 radii to hold its line of thrust (Milankovitch).
cases:
  - name: an arch 0.12 radii thick
    blocks:
      - &thick
        shape: hull
        points: [
          [94, 0, 0], [94, 40, 0], [106, 0, 0], [106, 40, 0],
          [100.81199, 0, 32.7558], [100.81199, 40, 32.7558],
          [89.39931, 0, 29.0476], [89.39931, 40, 29.0476]]
      - {<<: *thick, rotation: [0, -18, 0]}
      - {<<: *thick, rotation: [0, -36, 0]}
      - {<<: *thick, rotation: [0, -54, 0]}
      - {<<: *thick, rotation: [0, -72, 0]}
      - {<<: *thick, rotation: [0, -90, 0]}
      - {<<: *thick, rotation: [0, -108, 0]}
      - {<<: *thick, rotation: [0, -126, 0]}
      - {<<: *thick, rotation: [0, -144, 0]}
      - {<<: *thick, rotation: [0, -162, 0]}
    expect: {stands: true}

  # It hinges at the crown, at the haunches and at the feet.
  - name: an arch 0.095 radii thick
    blocks:
      - &thin
        shape: hull
        points: [
          [95.25, 0, 0], [95.25, 40, 0], [104.75, 0, 0], [104.75, 40, 0],
          [99.62317, 0, 32.36953], [99.62317, 40, 32.36953],
          [90.58813, 0, 29.43387], [90.58813, 40, 29.43387]]
      - {<<: *thin, rotation: [0, -18, 0]}
      - {<<: *thin, rotation: [0, -36, 0]}
      - {<<: *thin, rotation: [0, -54, 0]}
      - {<<: *thin, rotation: [0, -72, 0]}
      - {<<: *thin, rotation: [0, -90, 0]}
      - {<<: *thin, rotation: [0, -108, 0]}
      - {<<: *thin, rotation: [0, -126, 0]}
      - {<<: *thin, rotation: [0, -144, 0]}
      - {<<: *thin, rotation: [0, -162, 0]}
    expect: {falls: true}
