"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

INTERRUPTED = 130  # The shell's exit status for Ctrl-C.

Json = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
NoSim = Annotated[bool, Option("--no-sim", help="Skip the engine; the exact rule stands in.")]
Keyword = Annotated[str, Option("-k", metavar="TEXT", help="Only cases with TEXT in their name.")]
Seed = Annotated[int, Option("--seed", metavar="S", help="The same seed gives the same result.")]
Rules = Annotated[
    list[str] | None,
    Option(
        "--rule",
        metavar="RULE",
        help="A rule that must agree too: a name, file.py:function or exec:COMMAND. Repeatable.",
    ),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. [default: the cores]"),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Timeout = Annotated[float, Option("--timeout", metavar="SECONDS", help="Time limit for a case.")]
RuleTimeout = Annotated[
    float, Option("--rule-timeout", metavar="SECONDS", help="Time limit for a call of your rule.")
]
PlayerTimeout = Annotated[
    float,
    Option(
        "--player-timeout",
        "--rule-timeout",
        metavar="SECONDS",
        help="Time limit for a move of your player.",
    ),
]
GameTimeout = Annotated[
    float, Option("--timeout", metavar="SECONDS", help="Time limit for a game of your player.")
]
Results = Annotated[
    Path | None,
    Option("--results", metavar="FILE", help="Stream results to JSON Lines, and resume from it."),
]
Junit = Annotated[Path | None, Option("--junit", metavar="FILE", help="Write JUnit XML.")]
Html = Annotated[
    Path | None,
    Option("--html", metavar="FILE", help="Write a report with replays, which opens offline."),
]
Replays = Annotated[
    int,
    Option("--replays", metavar="N", min=0, help="Passing cases to replay in --html, at most."),
]
Families = Annotated[
    list[str] | None,
    Option("--family", metavar="NAME", help="Generate only this family of cases. Repeatable."),
]
Edge = Annotated[bool, Option("--edge", help="Concentrate where the answer is about to change.")]
Keys = Annotated[
    list[str] | None,
    Option(
        "--set", metavar="KEY=VALUE", help="Set a scenario key, such as friction=0.2. Repeatable."
    ),
]
Engines = Annotated[
    list[str] | None,
    Option("--engine", metavar="NAME", help="Such as bullet or mujoco. Repeatable."),
]
Cases = Annotated[
    int, Option("--cases", "--count", metavar="N", min=1, help="How many to generate.")
]
Paths = Annotated[list[Path], Argument(metavar="PATH", help="Scenario files, or folders of them.")]
Output = Annotated[Path, Option("--output", "-o", metavar="OUT", help="The file to write.")]
Save = Annotated[
    Path | None, Option("--save", metavar="DIR", help="Save what is found here, as scenarios.")
]
RuleSet = Annotated[
    str, Option("--rules", metavar="standard|original", help="The rules of the game.")
]
