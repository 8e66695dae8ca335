import contextlib
import io
from functools import partial

from compas_assembly.datastructures import Block as Stone
from compas_cra.algorithms import assembly_interfaces_numpy
from compas_cra.datastructures import CRA_Assembly
from compas_cra.equilibrium import rbe_solve

from benchmarks.common import cpu_seconds, print_header, print_machine, print_row
from benchmarks.speed.large import arch
from rules.jenga import to_blocks
from rules.stack import equilibrium
from rules.stack.block import Block, as_body

FRICTION = 0.7
TURNS = 5
STACKS = {
    "A perfect tower of 54 blocks": partial(to_blocks, ["111"] * 18),
    "An arch of 20 stones": partial(arch, 20),
}


def by_compas_cra(blocks):
    """Time its contact search and its RBE solver. The blocks and the ground are made beforehand."""
    assembly = CRA_Assembly()
    for block in [Block((4, 4, 1), (0, 0, -0.5)), *blocks]:
        mesh = as_body(block).mesh
        faces = list(map(list, mesh.faces))
        assembly.add_block(Stone.from_vertices_and_faces(mesh.vertices, faces))
    assembly.set_boundary_conditions([0])

    def work():
        with contextlib.redirect_stdout(io.StringIO()):
            assembly_interfaces_numpy(assembly, amin=0.01)  # By default it drops small contacts.
            rbe_solve(assembly, mu=FRICTION)

    return cpu_seconds(work)


def by_the_rule(blocks):
    def work():
        assert equilibrium(blocks, friction=FRICTION).stands is True

    return cpu_seconds(work)


print_machine()
print_header("Stack", "The rule", "compas_cra", "Ratio")
for name, make in STACKS.items():
    # New blocks each time, or their corners and faces would be cached.
    turns = [(by_the_rule(make()), by_compas_cra(make())) for _ in range(TURNS)]
    ours, theirs = map(min, zip(*turns, strict=True))
    print_row(name, f"{ours * 1e3:.1f} ms", f"{theirs * 1e3:.0f} ms", f"{theirs / ours:.0f}")
