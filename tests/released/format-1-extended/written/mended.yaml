# Mended from overload-in-build.json.
# build-overload: mended by moving 1 of 5 boxes. The engine confirms that it holds.
format: 1
kind: stack
name: build-overload
build: true
blocks:
  - {size: [1, 1, 1], position: [0, 0, 0.5], mass: 1, max_load: 8}
  - {size: [1, 1, 1], position: [4, 0, 0.5], mass: 1}
  - {size: [9, 1, 0.2], position: [4, 0, 1.1], mass: 2}
  - {size: [1, 1, 1], position: [1, 0, 1.7], mass: 10}
  - {size: [1, 1, 1], position: [8, 0, 1.7], mass: 5}
expect: {falls: false}
