"""The witnesses: the only code that imports PyBullet or Pymunk. None asks a rule."""
