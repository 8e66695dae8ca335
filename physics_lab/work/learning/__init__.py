"""Data sets of generated stacks, and the training of the learned rule."""
