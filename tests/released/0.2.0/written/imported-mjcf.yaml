# Imported from tower.xml.
format: 1
kind: stack
name: tower
friction: 1
blocks:
  - {shape: cylinder, radius: 0.3, height: 0.8, position: [0, 0, 0.4], mass: 226.19467106, name: drum}
  - {size: [0.8, 0.6, 0.4], position: [0.1, 0, 1], yaw: 30, mass: 192, name: crate}
  - {shape: sphere, radius: 0.2, position: [0.2, 0, 1.4], mass: 33.510321638, name: ball}
expect: {falls: false}
