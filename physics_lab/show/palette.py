"""The colours of bubbles and gems."""

# Told apart with any kind of colour vision, and always shown beside a letter or a digit.
PALETTE = ("#e8553e", "#2fb36b", "#4c8dff", "#f0d23c", "#b57bee", "#f59a2f", "#45d0dc", "#f48fc6")
