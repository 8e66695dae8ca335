# Mended from leaning.yaml.
# leaning: mended by moving 1 of 2 boxes. The engine confirms that it holds.
format: 1
kind: stack
name: leaning
deck: [1200, 800]
blocks:
  - {size: [400, 300, 200], position: [200, 150, 100], name: base}
  - {size: [400, 300, 200], position: [396, 150, 300], name: lid}
expect: {falls: false}
