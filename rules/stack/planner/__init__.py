"""The incremental check for planners: may this box go here?"""

NO, YES, UNDECIDED = range(3)  # A kernel's verdicts. The last leaves it to the rule `vertical`.
