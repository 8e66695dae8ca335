"""Stills and animations of a result, painted with no display and no browser."""
