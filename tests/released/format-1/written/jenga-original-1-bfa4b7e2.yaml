# It compares only the whole centre of mass with the base, but block 1 of level 1 has nothing under
# it.
# Shrunk from case 0 of a sweep with seed 0.
format: 1
kind: jenga
name: 'original: wrongly stands (bfa4b7e2)'
layers: ['000', '010']
expect: {stands: false}
