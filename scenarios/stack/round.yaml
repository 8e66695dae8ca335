# Drums and balls, in millimetres.

# A lower drum must not roll, so the upper one's push aims at its line on the floor.
kind: stack
description: That push is 15° off the normal, so three drums need a friction of tan 15° = 0.268.
blocks:
  - &drum {shape: cylinder, radius: 290, height: 880, position: [-290, 0, 290], rotation: [90, 0, 0]}
  - {<<: *drum, position: [290, 0, 290]}
  - {<<: *drum, position: [0, 0, 792.2947]}
cases:
  - {name: three rough drums, friction: 0.33, expect: {stands: true, friction_needed: 0.268}}
  - {name: three smooth drums, friction: 0.21, expect: {falls: true}}

---
# The same holds for balls, whose centres lie on a line 35.3° from the vertical.
kind: stack
description: The push is 17.6° off the normal, so four balls need a friction of √3 − √2 = 0.318.
blocks:
  - {shape: sphere, radius: 60, position: [-60, 0, 60]}
  - {shape: sphere, radius: 60, position: [60, 0, 60]}
  - {shape: sphere, radius: 60, position: [0, 103.92305, 60]}
  - {shape: sphere, radius: 60, position: [0, 34.64102, 157.97959]}
cases:
  - {name: four rough balls, friction: 0.38, expect: {stands: true, friction_needed: 0.318}}
  - {name: four smooth balls, friction: 0.26, expect: {falls: true}}
