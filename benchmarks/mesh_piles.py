"""Piles of real meshes that MuJoCo has brought to rest. The exact rule must find that none falls.

The meshes are PyBullet's own, and those in any folder that is named, such as the YCB set's. Each
pile is dropped into a bin, saved as a keyframe, and read with `import mjcf`.
"""

import argparse
import functools
import itertools
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import mujoco
import numpy as np
import pybullet_data
from scipy.spatial import ConvexHull

import physics_lab
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.importers.shapes.mesh_files import read_objects

DATA = Path(pybullet_data.getDataPath())
OWN = [
    *("bunny.obj", "duck.obj", "duck_vhacd.obj", "teddy2_VHACD_CHs.obj", "objects/mug_col.obj"),
    *("lego/lego.obj", "stone.obj", "l_finger.stl", "toys/prism.obj"),
    *(f"random_urdfs/{n:03}/{n:03}.obj" for n in range(8)),
]
OPTIONS = ["", 'cone="elliptic" impratio="10"']
BIN = 0.13  # Metres from the middle to each wall.
AT_REST = 5e-4  # Metres that any point may move in the last two seconds, undamped.


def scene(rng, meshes):
    """Each object of a file is a convex geom, and the file is a body."""
    assets, bodies = [], []
    for n, path in enumerate(rng.choices(meshes, k=rng.randint(5, 9))):
        parts = hulls_of(path)
        points = np.vstack(parts)
        scale = rng.uniform(0.08, 0.16) / np.linalg.norm(np.ptp(points, axis=0))
        geoms = []
        for k, part in enumerate(parts):
            hull = (part - points.mean(axis=0)) * scale
            assets.append(f'<mesh name="{n}.{k}" vertex="{words(hull.ravel())}"/>')
            geoms.append(f'<geom type="mesh" mesh="{n}.{k}"/>')
        at = rng.uniform(-0.03, 0.03), rng.uniform(-0.03, 0.03), 0.1 + 0.17 * n
        pose = f'pos="{words(at)}" quat="{words(rng.gauss(0, 1) for _ in range(4))}"'
        bodies.append(f'<body name="{path.stem} {n}" {pose}><freejoint/>{"".join(geoms)}</body>')
    walls = (
        f'<geom type="plane" size="1 1 1" pos="{-BIN * x} {-BIN * y} 0" zaxis="{x} {y} 0"/>'
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))
    )
    return (
        f"<mujoco><option {rng.choice(OPTIONS)}/>"
        f'<default><geom friction="{rng.choice([0.5, 1])}"/></default>'
        f'<asset>{"".join(assets)}</asset><worldbody><geom type="plane" size="1 1 1"/>'
        f"{''.join(walls)}{''.join(bodies)}</worldbody></mujoco>"
    )


@functools.cache
def hulls_of(path):
    return [each.vertices[ConvexHull(each.vertices).vertices] for each in read_objects(path)]


def words(numbers):
    return " ".join(f"{number:.9g}" for number in numbers)


def settled(text):
    """Return the scene with its pose of rest as a keyframe, or None if it finds none."""
    model = mujoco.MjModel.from_xml_string(text)
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, 1000)
    for _ in range(4):
        for _ in range(60):  # Nothing else would stop what rocks or rolls.
            data.qvel *= 0.8
            mujoco.mj_step(model, data, 25)
        places, turns = data.geom_xpos.copy(), data.geom_xmat.copy()
        mujoco.mj_step(model, data, 1000)
        turned = np.linalg.norm(data.geom_xmat - turns, axis=1) * model.geom_rbound
        if (np.linalg.norm(data.geom_xpos - places, axis=1) + turned).max() < AT_REST:
            key = f'<keyframe><key name="rest" qpos="{words(data.qpos)}"/></keyframe>'
            return text.replace("</mujoco>", f"{key}</mujoco>")
    return None


def piles(folder, count, meshes):
    """Yield the files of so many piles. Those that are in the folder already are kept."""
    found = sorted(folder.glob("pile-*.xml"))[:count]
    yield from found
    seeds = itertools.count(int(found[-1].stem[5:]) + 1 if found else 0)
    made = ((seed, settled(scene(random.Random(seed), meshes))) for seed in seeds)
    for seed, text in itertools.islice((each for each in made if each[1]), count - len(found)):
        (path := folder / f"pile-{seed:03}.xml").write_text(text)
        yield path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piles", type=int, default=50)
    parser.add_argument("--meshes", type=Path, help="A folder of more STL or OBJ files.")
    parser.add_argument("--keep", type=Path, help="Keep the piles here, and use them again.")
    given = parser.parse_args()
    meshes = [DATA / name for name in OWN]
    meshes += sorted(given.meshes.glob("*.[so][tb][lj]")) if given.meshes else []
    verdicts, seconds = Counter(), []
    with tempfile.TemporaryDirectory() as scratch:
        (folder := given.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for path in piles(folder, given.piles, meshes):
            start = time.process_time()
            try:
                (case,) = physics_lab.import_file("mjcf", path).cases
            except physics_lab.InputError as error:
                verdict = "refused"
                print(error)
            else:
                answer = kind_named("stack").exact.answer(case)
                verdict = "stands" if answer.stands is True else "settles"
                verdict = {True: "falls", False: verdict}.get(answer.falls, "marginal")
            verdicts[verdict] += 1
            seconds.append(time.process_time() - start)
            print(f"{path.name}: {verdict}, {seconds[-1]:.1f} s", flush=True)
    print(dict(verdicts), f"Median CPU to import and judge: {statistics.median(seconds):.1f} s.")


if __name__ == "__main__":
    main()
