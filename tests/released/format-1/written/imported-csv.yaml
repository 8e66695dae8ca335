# Imported from pallet.csv.
format: 1
kind: stack
name: pallet
blocks:
  - {size: [600, 400, 220], position: [300, 200, 110], mass: 18.5, max_load: 40, name: bottles}
  - {size: [600, 400, 150], position: [350, 200, 295], mass: 4.25, max_load: 10, name: no}
expect: {stands: true}
