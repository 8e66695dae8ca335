"""What physics says, and how the rules compare."""
