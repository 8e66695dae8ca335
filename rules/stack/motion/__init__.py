"""Follow a pile that is not at rest, and say what moved."""
