"""Bounds on what a file may ask for, far above real use. Each kind bounds its own cases too."""

FILE_BYTES = 64 * 2**20
YAML_BYTES = 4 * 2**20  # YAML is read some fifty times slower than JSON.
NESTING = 32
VALUES = 5_000_000  # In one file, once aliases and defaults are written out.
VALUE_CHARACTERS = 32  # A long text that is repeated counts as one more value for each so many.

CASE_SECONDS = 300.0  # Defaults; the command line can change both.
RULE_SECONDS = 10.0

REPORT_BYTES = 18_000_000  # Small enough to attach to a message, or to keep as a CI artefact.
REPORT_REPLAYS = 200  # Of passing cases, by default. Each costs a second simulation.

REQUEST_BYTES = 8 * 2**20  # To the live lab.
LAB_SECONDS = 120.0  # For one of its answers, by default.

PROGRAM_BYTES = 16 * 2**20  # That a user's program may print for one case, on both streams.

# New objects between searches for garbage, in the lab's own processes. Cases and answers are many
# small objects without cycles, and at Python's 700 the search takes half the time of loading them.
GARBAGE = 50_000
