"""Making levels: each has a solution, and a grade that was measured."""
