# Format 1. Never edit the files of this folder: later releases must open them as they are.
format: 1
friction: 0.5
cases:
  - kind: jenga
    name: tower
    description: A side block carries the top.
    layers: [111, 100, 111]
    block: [3, 1, 0.5]
    tolerance: 0.001
    expect: {stands: false, margin: -0.5, rules: {original: {stands: true}}, simulation: {stands: false}}
  - {kind: jenga, name: pulled, preset: real, friction: 0.4, layers: 3, pull: [1, 1], pull_direction: along, expect: {pull_force: 1.2}}
  - kind: stack
    name: boxes
    build: true
    tilt: 1
    acceleration: [0, 0.01]
    max_load: 5
    noise: {position: 0.001, yaw: 0.1, mass: 0.01, samples: 5, simulations: 1, seed: 1}
    blocks:
      - {size: [4, 4, 1], position: [0, 0, 0.5], fixed: true, name: table}
      - {size: [2, 1, 1], position: [0, 0, 1.5], yaw: 30, mass: 2, com: [0.1, 0, 0], max_load: 1}
    expect: {stands: true, failing_step: null, collapse_probability: 0, loads: [2, 0], overloaded: []}
---
kind: bubble
name: shot
board: [RRG, BB]
rows: 20
columns: 15
first_row: long
odd_rows: short
launcher: [7.5, 17.820508]
contact: 0.999
engine: {speed: 30}
colours: RB
shot: {angle: 60, colour: R}
expect: {cell: [0, 11], bounces: 1, popped: [], dropped: [], score: 0}
---
kind: match3
name: swap
board: ["0102", "1023", "2345"]
swap: [[0, 1], [1, 1]]
refill: "456"
seed: 0
expect: {score: 30, depth: 1}
