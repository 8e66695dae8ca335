# A ladder 4 m long touches the floor and the wall along two edges. Lengths are in millimetres.
kind: stack
friction: 0.4
description: Moments about its foot ask for tan(slope) ≥ (1 − μ²) / 2μ, which is 46° for a thin ladder at μ = 0.4.
cases:
  - name: a ladder at 51°
    blocks:
      - {size: [400, 1000, 4000], position: [-200, 0, 2000], fixed: true, name: wall}
      - {size: [4000, 400, 60], position: [1281.9552, 0, 1573.1715], rotation: [0, 51, 0], name: ladder}
    expect: {stands: true}

  - name: a ladder at 41°
    blocks:
      - {size: [400, 1000, 4000], position: [-200, 0, 2000], fixed: true, name: wall}
      - {size: [4000, 400, 60], position: [1529.1009, 0, 1334.7593], rotation: [0, 41, 0], name: ladder}
    expect: {falls: true}
