"""Many variants of one stack: the steps of a build, and Monte Carlo samples."""
