# A plan that stands when it is finished can fall half-way.
kind: stack
build: true
cases:
  # The plank's centre is 0.3 beyond the post. It needs the weight that comes after it.
  - name: the counterweight comes too late
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5], name: post}
      - {size: [4, 1, 0.5], position: [1.3, 0, 1.25], mass: 1, name: plank}
      - {size: [1, 1, 1], position: [-0.2, 0, 2], mass: 4, name: counterweight}
    expect: {stands: false, failing_step: 2}

  # A load of 1 at x = 2.2 tips a plank of 1 at x = 0.5: together they act at 1.35, past the edge.
  - name: the load before its counterweight
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5], name: post}
      - {size: [5, 1, 0.5], position: [0.5, 0, 1.25], mass: 1, name: plank}
      - {size: [1, 1, 1], position: [2.2, 0, 2], mass: 1, name: load}
      - {size: [1, 1, 1], position: [-1.2, 0, 2], mass: 1, name: counterweight}
    expect: {stands: false, failing_step: 3}

  # The same blocks with the last two swapped: the load on the post is at 0.5, -0.35 and 0.5.
  - name: the counterweight before its load
    blocks:
      - {size: [2, 1, 1], position: [0, 0, 0.5], name: post}
      - {size: [5, 1, 0.5], position: [0.5, 0, 1.25], mass: 1, name: plank}
      - {size: [1, 1, 1], position: [-1.2, 0, 2], mass: 1, name: counterweight}
      - {size: [1, 1, 1], position: [2.2, 0, 2], mass: 1, name: load}
    expect: {stands: true, failing_step: null}
