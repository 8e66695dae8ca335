"""Where bodies touch, or nearly do."""
