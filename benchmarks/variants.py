"""What the forces that `Stack` keeps save on a long build, and on Monte Carlo samples."""

import math
from unittest import mock

from benchmarks.common import cpu_seconds, print_header, print_machine, print_row
from benchmarks.speed.large import cartons
from physics_lab import make_case
from physics_lab.kinds.boxes import steps
from physics_lab.kinds.registry import kind_named
from rules.stack.builds import variants

_WORK = {
    "A build of 300 cartons": (300, {"build": True}),
    "1,000 samples of 50 cartons": (50, {"noise": {"position": 5, "yaw": 1, "mass": 0.1}}),
}


def seconds(count, keys, repeats):
    blocks = [{"size": b.size, "position": b.position, "mass": b.mass} for b in cartons(count, 1)]
    case = make_case("stack", blocks=blocks, **keys)
    return cpu_seconds(lambda: kind_named("stack").exact.answer(case), repeats)


def main():
    print_machine()
    print_header("Case", "Box by box", "Each judged alone", "Ratio")
    for name, work in _WORK.items():
        proved = seconds(*work, 3)
        with (
            mock.patch.object(variants, "_MANY", math.inf),
            mock.patch.object(steps, "LONG_BUILD", math.inf),
        ):
            alone = seconds(*work, 1)
        print_row(name, f"{proved:.2f} s", f"{alone:.1f} s", f"{alone / proved:.0f}")


if __name__ == "__main__":
    main()
