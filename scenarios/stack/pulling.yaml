# A hand draws a named block out of a stack. Forces are in weights of that block.
kind: stack
friction: 0.5
cases:
  # The shelf's board is fixed, so the book under it carries nothing: 0.5 × 1.
  - name: a book slides out from under a shelf
    blocks:
      - {name: book, size: [20, 15, 3], position: [0, 0, 1.5], mass: 1}
      - {name: shelf, size: [40, 30, 2], position: [0, 0, 4.5], fixed: true}
    pull: book
    expect: {stands: true, pull_force: 0.5, drags: false}

  # Nothing holds the upper book back, so it rides along: 0.5 × (1 + 2). Then it has no support.
  - name: the upper book rides on the lower
    blocks:
      - {name: lower, size: [20, 15, 3], position: [0, 0, 1.5], mass: 1}
      - {name: upper, size: [20, 15, 3], position: [0, 0, 4.5], mass: 2}
    pull: lower
    expect: {stands: false, pull_force: 1.5, drags: true}

  # The board lies on three equal bricks. The middle one carries a third of its mass of 3, and rubs
  # with 0.5 × (1 + 2). The other two hold the board with twice what drags it.
  - name: the middle brick of three comes out alone
    blocks:
      - {size: [2, 4, 1], position: [-3, 0, 0.5], mass: 1}
      - {name: middle, size: [2, 4, 1], position: [0, 0, 0.5], mass: 1}
      - {size: [2, 4, 1], position: [3, 0, 0.5], mass: 1}
      - {name: board, size: [8, 4, 0.5], position: [0, 0, 1.25], mass: 3}
    pull: middle
    pull_direction: -y
    expect: {stands: true, pull_force: 1.5, drags: false}
