"""Other ways to get the same verdicts. Each returns the work to be timed."""

import contextlib
import io

from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.world import Settings
from rules.stack.block import Block, as_body
from rules.stack.contacts.boxes import Patches


def compas_cra(blocks, friction=0.84):
    """Contacts and the RBE solver. The blocks and the ground are made beforehand."""
    from compas_assembly.datastructures import Block as Stone
    from compas_cra.algorithms import assembly_interfaces_numpy
    from compas_cra.datastructures import CRA_Assembly
    from compas_cra.equilibrium import rbe_solve

    assembly = CRA_Assembly()
    for block in [Block((4, 4, 1), (0, 0, -0.5)), *blocks]:
        mesh = as_body(block).mesh
        assembly.add_block(
            Stone.from_vertices_and_faces(mesh.vertices, list(map(list, mesh.faces)))
        )
    assembly.set_boundary_conditions([0])

    def work():
        with contextlib.redirect_stdout(io.StringIO()):
            assembly_interfaces_numpy(assembly, amin=0.01)  # By default it drops small joints.
            rbe_solve(assembly, mu=friction)

    return work


def linprog(blocks, tolerance):
    """One plain solve. Its contacts and its matrix are made beforehand, and are not timed."""
    import numpy as np
    from scipy import optimize

    contacts = Patches(blocks, tolerance)
    columns = []
    for patch in contacts.patches:
        for x, y in patch.corners:
            column = np.zeros((len(blocks), 3))
            for index, sign in ((patch.upper, 1), (patch.lower, -1)):
                if contacts.is_free(index):
                    cx, cy, _ = blocks[index].centre_of_mass
                    column[index] = sign, sign * (x - cx), sign * (y - cy)
            columns.append(column.ravel())
    matrix = np.array(columns).T
    weights = [value for block in blocks for value in (block.mass, 0, 0)]
    return lambda: optimize.linprog(np.zeros(len(columns)), A_eq=matrix, b_eq=weights)


def fixed_simulation(blocks, tolerance):
    """Four seconds at 240 steps a second and 30 iterations, with the lab's other settings."""

    def work():
        with BULLET.open(build_scene(blocks, 0.5, tolerance), Settings(240, 30)) as world:
            world.advance(4 * 240)

    return work
