# A stack can stand and still crush a box. Millimetres and kilograms.
kind: stack
cases:
  - name: tins on top of eggs
    blocks:
      - {size: [600, 400, 200], position: [0, 0, 100], mass: 20, name: bottles}
      - {size: [600, 400, 200], position: [0, 0, 300], mass: 4, max_load: 10, name: eggs}
      - {size: [600, 400, 200], position: [0, 0, 500], mass: 18, name: tins}
    expect: {stands: true, loads: [22, 18, 0], overloaded: [1]}

  # By the law of the lever, a drum a quarter of the way along puts three quarters of its 40 kg on
  # the nearer carton. Each has half of the board's 4 kg too.
  - name: a board shares its load unevenly
    max_load: 25
    blocks:
      - {size: [100, 600, 150], position: [-800, 0, 75], mass: 2}
      - {size: [100, 600, 150], position: [800, 0, 75], mass: 2}
      - {size: [1700, 600, 50], position: [0, 0, 175], mass: 4, max_load: 100, name: board}
      - {size: [400, 400, 500], position: [-400, 0, 450], mass: 40, name: drum}
    expect: {stands: true, loads: [32, 12, 40, 0], overloaded: [0]}
