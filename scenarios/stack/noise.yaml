# No box is put exactly where the plan says. Millimetres and kilograms.
kind: stack
cases:
  # The carton's centre is 10 mm inside the shelf's edge, which is one standard deviation. A normal
  # error passes that in 15.9% of tries.
  - name: a carton near the edge of a shelf
    noise: {position: 10}
    blocks:
      - {size: [1000, 1000, 200], position: [-500, 0, 100], fixed: true, name: shelf}
      - {size: [400, 300, 200], position: [-10, 0, 300], mass: 5}
    expect: {stands: true, collapse_probability: 0.159}

  # Its margin is over twenty deviations, so no sample falls. The interval says what 200 can prove.
  - name: a square column forgives a sloppy robot
    noise: {position: 5, yaw: 2, mass: 0.1, samples: 200, simulations: 5}
    blocks:
      - {size: [400, 300, 200], position: [0, 0, 100], mass: 5}
      - {size: [400, 300, 200], position: [0, 0, 300], mass: 5}
      - {size: [400, 300, 200], position: [0, 0, 500], mass: 5}
    expect: {stands: true, collapse_probability: 0}
