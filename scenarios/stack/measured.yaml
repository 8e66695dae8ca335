# Toy blocks as a camera saw them, each up to a degree and a millimetre off. `pose_error` lets the
# lab make their faces flush before it judges them, and it says how far it moved them.
kind: stack
pose_error: 2
description: The upper two weigh about the same, so it falls once their mean x is past the drum's rim, at 25.
cases:
  - name: a measured tower that stands
    blocks:
      - &drum {shape: cylinder, radius: 25, height: 40, position: [0, 0, 19.4], rotation: [0.8, -0.5, 0]}
      - {size: [50, 50, 50], position: [10, 0.5, 65.7], rotation: [-0.6, 0.9, 3]}
      - {shape: sphere, radius: 31, position: [25, 0, 120.3]}
    expect: {stands: true}

  - name: a measured tower that falls
    blocks:
      - *drum
      - {size: [50, 50, 50], position: [22, 0.5, 65.7], rotation: [-0.6, 0.9, 3]}
      - {shape: sphere, radius: 31, position: [40, 0, 120.3]}
    expect: {falls: true}
