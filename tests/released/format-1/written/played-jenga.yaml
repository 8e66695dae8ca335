# random against greedy, under the standard rules.
format: 1
cases:
  - kind: jenga
    name: jenga seed 0, move 1
    description: 'random: block 2 of level 1 to slot 1 on top'
    layers: ['111', '110', '111', '010']
    expect: {stands: true}
  - kind: jenga
    name: jenga seed 0, move 2
    description: 'greedy: block 1 of level 0 to slot 0 on top'
    layers: ['101', '110', '111', '110']
    expect: {stands: true}
  - kind: jenga
    name: jenga seed 0, move 3
    description: 'random: block 0 of level 1 to slot 2 on top'
    layers: ['101', '010', '111', '111']
    expect: {stands: true}
  - kind: jenga
    name: jenga seed 0, move 4
    description: 'greedy: block 2 of level 2 to slot 1 on top'
    layers: ['101', '010', '110', '111', '010']
    expect: {stands: true}
  - kind: jenga
    name: jenga seed 0, move 5
    description: 'random: block 2 of level 0 to slot 0 on top'
    layers: ['100', '010', '110', '111', '110']
    expect: {stands: false}
