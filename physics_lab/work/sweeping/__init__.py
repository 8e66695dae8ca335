"""Hunt for the cases on which a rule parts from physics, and shrink them."""
