# Two stones reach out from their piers and meet. Alone, either would tip. Together they push on
# each other at the top, and friction on the piers takes that thrust. Lengths are in millimetres.
kind: stack
description: Each centre is 60 past its pier, and the thrust is 200 above it, so moments ask for a friction of 60 / 200.
blocks:
  - {size: [400, 300, 400], position: [-560, 0, 200], fixed: true, name: left pier}
  - {size: [400, 300, 400], position: [560, 0, 200], fixed: true, name: right pier}
  - {size: [600, 300, 200], position: [-300, 0, 500], name: left stone}
  - {size: [600, 300, 200], position: [300, 0, 500], name: right stone}
cases:
  - {name: a corbel of rough stone, friction: 0.4, expect: {stands: true, friction_needed: 0.3}}
  - {name: a corbel of polished stone, friction: 0.2, expect: {falls: true}}
