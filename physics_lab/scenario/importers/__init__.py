"""Turn other programs' files into scenario files."""
