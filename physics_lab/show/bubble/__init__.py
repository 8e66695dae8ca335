"""How bubble cases are shown."""
