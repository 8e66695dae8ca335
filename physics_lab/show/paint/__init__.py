"""Painting with Pillow, for any kind."""
