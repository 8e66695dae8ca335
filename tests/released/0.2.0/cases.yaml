# Release 0.2.0. Never edit the files of this folder: later releases must open them as they are.
$schema: scenario.schema.json
format: 1
cases:
  - kind: stack
    name: on a slope
    tilt: 10
    blocks: [{size: [1, 1, 4], position: [0, 0, 2]}]
    expect: {stands: true, friction_needed: 0.1763, critical_angle: 14.04}
  - kind: stack
    name: overloaded as expected
    deck: [1200, 800]
    blocks:
      - {size: [600, 400, 150], position: [300, 200, 75], mass: 4, max_load: 10, name: eggs}
      - {shape: cylinder, radius: 150, height: 200, position: [300, 200, 250], mass: 18, friction: 0.4}
    expect: {stands: true, loads: [18, 0], overloaded: [0]}
  - kind: stack
    name: tied and pushed
    container: [6, 6, 6]
    acceleration: road
    friction: 1
    settle_limit: 0.2
    blocks:
      - {size: [3, 3, 0.5], position: [3, 3, 0.25], mass: 5, group: crate, name: base}
      - {shape: hull, points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], position: [3, 3, 0.5], mass: 1, group: crate}
    forces: [{"on": base, force: [0, 0, -2], at: [3, 3, 0.5]}]
    expect: {stands: true, falls: false}
  - kind: jenga
    name: pinned
    layers: [111, 100, 111]
    expect: {stands: false, rules: {original: {stands: true}, vertical: {stands: false}}}
  - kind: bubble
    name: straight up
    rows: 4
    columns: 5
    board: [RR]
    shot: {angle: 90, colour: R}
    expect: {cell: [0, 2], contact_point: [2.5, 0.5], full: false, tunnelled: false, score: 30}
  - kind: bubble
    name: in steps
    rows: 4
    columns: 5
    board: [G]
    engine: {speed: 6, time_step: 0.01}
    shot: {angle: 90, colour: R}
    expect: {cell: [0, 2]}
  - kind: match3
    name: wave by wave
    board: ["0102", "1023", "2345"]
    swap: [[0, 1], [1, 1]]
    refill: "456"
    expect:
      dead: true
      waves: [{cleared: [[0, 0], [0, 1], [0, 2]], score: 30, board: ["4562", "1123", "2345"]}]
