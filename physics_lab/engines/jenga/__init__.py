"""Hands at work on blocks: pulling one out of any stack, and playing real Jenga."""
