# random, under the standard rules.
format: 1
cases:
  - kind: jenga
    name: jenga seed 1, move 1
    description: 'random: block 2 of level 0 to slot 1 on top'
    layers: ['110', '111', '111', '010']
    expect: {stands: true}
  - kind: jenga
    name: jenga seed 1, move 2
    description: 'random: block 0 of level 1 to slot 0 on top'
    layers: ['110', '011', '111', '110']
    expect: {stands: true}
  - kind: jenga
    name: jenga seed 1, move 3
    description: 'random: block 1 of level 0 to slot 2 on top'
    layers: ['100', '011', '111', '111']
    expect: {stands: false}
