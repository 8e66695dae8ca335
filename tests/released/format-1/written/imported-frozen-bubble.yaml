# Imported from levels.
# A level has no shot, so each was given one straight up, in the colour of its lowest bubble. Edit
# it, or ask 'physics-lab hint' for a better one.
format: 1
kind: bubble
name: levels level 1
board:
  - '66442233'
  - '6644223'
  - '........'
  - '.......'
  - '........'
  - '.......'
  - '........'
  - '.......'
  - '........'
  - '.......'
shot: {angle: 90, colour: '3'}
rows: 12
columns: 8
contact: 0.82
