# Format 1, with the keys that came after the first release.
# Never edit the files of this folder: later releases must open them as they are.
format: 1
cases:
  - kind: stack
    name: shapes
    friction: 0.6
    blocks:
      - {shape: cylinder, radius: 1, height: 1, position: [0, 0, 0.5], friction: 0.8}
      - {shape: sphere, radius: 0.5, position: [0, 0, 1.5]}
      - {shape: hull, points: [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0.5, 0.5, 1]], position: [3, 0, 0]}
      - {shape: cylinder, radius: 0.5, height: 2, position: [-3, 0, 0.5], rotation: [90, 0, 0]}
      - {shape: box, size: [1, 2, 1], position: [0, 4, 0.5], quaternion: [1, 0, 0, 1]}
    expect: {falls: false}
  - kind: stack
    name: strapped
    deck: [1200, 800]
    blocks:
      - {size: [400, 300, 200], position: [1240, 400, 100], mass: 10, name: carton, group: pair}
      - {size: [400, 300, 100], position: [1240, 400, 250], mass: 2, group: pair}
    forces:
      - {"on": carton, force: [0, 0, -20], at: [1100, 400, 200]}
    expect: {stands: true}
  - kind: stack
    name: on the road
    container: [400, 300, 500]
    acceleration: road
    blocks:
      - {size: [400, 300, 200], position: [200, 150, 100]}
    expect: {falls: false}
  - kind: stack
    name: dropped
    settle_limit: 20
    tolerance: 0.5
    blocks:
      - {size: [400, 300, 200], position: [0, 0, 105]}
    expect: {stands: false, falls: false, settles_by: 5}
  - kind: bubble
    name: in frames
    allow_conventions: true
    board: [RR]
    columns: 8
    rows: 12
    row_height: 0.875
    contact: 0.82
    stride: 0.25
    palette: 4
    moves: 10
    ceiling: 5
    shot: {cell: [0, 2], colour: R}
    expect: {score: 30, board: []}
  - kind: match3
    name: shaped
    board: [GBx, Y.P, BGY, RRR]
    letters: RGBYP
    gems: 5
    rows: 4
    columns: 3
    refill: PB
    specials: [lightning, bomb]
    squares: true
    diagonal: false
    refill_order: columns-up
    points: {gem: 1, run: 100, longer: 50, combo: true}
    moves: 15
    goal: {score: 2000, collect: {R: 15}, blockers: true}
    marked: [[3, 0]]
    expect: {score: 103, depth: 1}
