import physics_lab
from benchmarks.common import print_header, print_machine, print_row
from benchmarks.faulty_rules import faulty_rules
from physics_lab.kinds.registry import space_of

print_machine()
print_header("kind", "fault", "wrong in 1,000", "smallest counterexample")
for kind, rule, fault in faulty_rules():
    keys = {"refill_order": "rows"} if kind == "match3" else {}  # Else any order is allowed.
    found = physics_lab.sweep(kind, rule, cases=1000, seed=2026, keys=keys)
    sizes = [f"{space_of(kind).unit}: {each.size}" for each in found.counterexamples]
    print_row(kind, fault.rstrip("."), found.disagreements, sizes[0] if sizes else "NOT CAUGHT")
