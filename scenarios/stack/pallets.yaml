# Cartons on a pallet, in millimetres and kilograms.
kind: stack
cases:
  # Each carton has 80% of its underside supported. But the four above the lowest act at
  # (6 × (120 + 240 + 360) + 22 × 480) / 40 = 372, and its edge is at 300.
  - name: a pallet that fools area
    blocks:
      - {size: [600, 400, 250], position: [0, 0, 125], mass: 6}
      - {size: [600, 400, 250], position: [120, 0, 375], mass: 6}
      - {size: [600, 400, 250], position: [240, 0, 625], mass: 6}
      - {size: [600, 400, 250], position: [360, 0, 875], mass: 6}
      - {size: [600, 400, 250], position: [480, 0, 1125], mass: 22}
    expect:
      stands: false
      margin: -72
      rules:
        area: {stands: true}

  # The second layer is turned against the first, so that its cartons tie those below together.
  - name: an interlocked pallet
    blocks:
      - {size: [1200, 800, 144], position: [600, 400, 72], fixed: true, name: pallet}
      - {size: [600, 400, 300], position: [300, 200, 294], mass: 9}
      - {size: [600, 400, 300], position: [900, 200, 294], mass: 9}
      - {size: [600, 400, 300], position: [300, 600, 294], mass: 9}
      - {size: [600, 400, 300], position: [900, 600, 294], mass: 9}
      - {size: [600, 400, 300], position: [200, 400, 594], yaw: 90, mass: 9}
      - {size: [600, 400, 300], position: [600, 400, 594], yaw: 90, mass: 9}
      - {size: [600, 400, 300], position: [1000, 400, 594], yaw: 90, mass: 9}
    expect: {stands: true}

  # A plan in whole millimetres leaves half a millimetre between cartons of odd heights. The
  # default tolerance takes that for contact.
  - name: a plan rounded to whole millimetres
    blocks:
      - {size: [400, 300, 215], position: [200, 150, 108], mass: 5}
      - {size: [400, 300, 215], position: [200, 150, 322], mass: 5}
      - {size: [400, 300, 215], position: [200, 150, 538], mass: 5}
    expect: {stands: true}

  # A chimney in the middle lets cold air through. The lid is only 57% supported, and safe.
  - name: a lid over a chimney
    blocks:
      - {size: [200, 600, 300], position: [-250, 0, 150], mass: 4}
      - {size: [200, 600, 300], position: [250, 0, 150], mass: 4}
      - {size: [700, 600, 150], position: [0, 0, 375], mass: 12}
    expect:
      stands: true
      rules:
        area: {stands: false}
