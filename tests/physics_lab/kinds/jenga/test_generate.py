from physics_lab.work.sweeping.source import Source
from rules.stack import equilibrium


def test_played_positions_keep_their_blocks_and_about_half_fall():
    towers = [Source("jenga", 0, ("full",)).case(n) for n in range(60)]
    assert {"".join(tower.layers).count("1") for tower in towers} == {54}
    assert all("111" in tower.layers[-2:] for tower in towers)
    assert 20 <= sum(equilibrium(tower.to_blocks()).stands is False for tower in towers) <= 40
