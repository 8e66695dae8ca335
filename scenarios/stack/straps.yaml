# A crate of 400 kg on a pallet, in a lorry that brakes at 0.5 g. Two straps press on its lid.
kind: stack
description: Friction must match the braking, 0.3 × (400 + straps) ≥ 0.5 × 400, so the straps must press with 267 kg.
acceleration: [-0.5, 0]
blocks:
  - {size: [1200, 800, 144], position: [600, 400, 72], fixed: true, friction: 0.3, name: pallet}
  - {size: [1000, 700, 600], position: [600, 400, 444], mass: 400, name: crate}
cases:
  - name: a crate under tight straps
    forces:
      - {on: crate, force: [0, 0, -170], at: [350, 400, 744]}
      - {on: crate, force: [0, 0, -170], at: [850, 400, 744]}
    expect: {stands: true}

  - name: a crate under slack straps
    forces:
      - {on: crate, force: [0, 0, -100], at: [350, 400, 744]}
      - {on: crate, force: [0, 0, -100], at: [850, 400, 744]}
    expect: {falls: true}
