# Imported from two-bins.csv.
# X, Y and Z are each item's corner, and LX, LY and LZ its size as it lies.
# Columns that were not used: ROTATION.
# A solution has no weights, so each item weighs as much as its volume.
# To use the solver's own, add --items with its items.csv.
format: 1
cases:
  - kind: stack
    name: two-bins bin 0
    container: [1200, 800, 1000]
    blocks:
      - {size: [600, 400, 300], position: [300, 200, 150], name: item 0}
      - {size: [400, 300, 200], position: [200, 150, 400], name: item 1}
    expect: {falls: false}
  - kind: stack
    name: two-bins bin 1
    container: [1200, 800, 1000]
    blocks:
      - {size: [200, 400, 300], position: [100, 200, 150], name: item 2}
      - {size: [600, 400, 300], position: [300, 200, 450], name: item 0}
    expect: {falls: false}
