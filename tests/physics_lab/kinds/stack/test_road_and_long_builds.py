import pytest

from benchmarks.judging import judgement, result_of
from physics_lab import InputError, make_case
from physics_lab.kinds.boxes import steps
from physics_lab.show.boxes.notes import notes


def on_the_road(size, **keys):
    box = {"name": "crate", "size": size, "position": [0, 0, size[2] / 2], "mass": 10}
    return make_case("stack", **{"blocks": [box], "acceleration": "road"} | keys)


def fates(answer):
    return {each["name"]: each["fate"] for each in answer["directions"]}


def test_a_flat_crate_slides_forward_and_needs_the_friction_of_braking():
    result = result_of(on_the_road([8, 6, 3], friction=0.6))

    assert result.status == "pass"
    for answer in (result.exact, result.simulation):
        assert (answer["falls"], answer["governs"]) == (True, "forward")
        assert fates(answer) == dict.fromkeys(("back", "left", "right"), "stands") | {
            "forward": "falls"
        }
        assert answer["movements"] == [{"blocks": [0], "names": ["crate"], "how": "slides"}]
    assert result.exact["friction_needed"] == pytest.approx(0.8)
    assert [each["friction_needed"] for each in result.exact["directions"]] == [0.8, 0.5, 0.5, 0.5]


def test_a_narrow_crate_tips_sideways_whatever_the_friction():
    # 2 wide and 5 high, it tips from 0.4 g. 8 long, it would take 1.6 g.
    judged = judgement(on_the_road([8, 2, 5], friction=0.9), simulate=False)

    assert (judged.exact.governs, judged.exact.friction_needed) == ("left", None)
    assert judged.exact.margin == pytest.approx(1 - 2.5 * 0.5)
    assert "On the road, left governs. More friction alone will not hold it." in notes(judged)
    assert "  Right, 0.5 g: falls (crate tips). No friction would hold it." in notes(judged)


@pytest.mark.parametrize(("y", "governs"), [(0.8, "left"), (-0.8, "right")])
def test_left_throws_the_load_toward_plus_y(y, governs):
    blocks = [
        {"size": [4, 2, 1], "position": [0, 0, 0.5]},
        {"size": [2, 1, 1], "position": [0, y, 1.5]},
    ]
    exact = result_of(on_the_road([1, 1, 1], blocks=blocks, friction=1), simulate=False).exact
    assert [name for name, fate in fates(exact).items() if fate == "falls"] == [governs]
    assert exact["governs"] == governs


def test_a_load_limit_holds_in_every_direction():
    # The beam's weight acts 0.5 above two piers 2 apart: 0.8 g moves 20% of it, and 0.5 g 12.5%.
    piers = [
        {"size": [0.01, 4, 0.01], "position": [x, 0, 0.005], "fixed": True, "max_load": 6}
        for x in (-1, 1)
    ]
    beam = {"size": [3, 4, 1], "position": [0, 0, 0.51], "mass": 10}
    exact = result_of(
        on_the_road([1, 1, 1], blocks=[*piers, beam], friction=1), simulate=False
    ).exact

    assert exact["loads"] == pytest.approx([6.25, 7, 0], abs=0.01)
    assert exact["overloaded"] == [0, 1]


def test_a_careless_build_collapses_if_it_does_in_any_direction():
    case = on_the_road([8, 2, 5], friction=0.9, noise={"mass": 0.1, "samples": 5, "simulations": 1})
    result = result_of(case)
    assert result.exact["collapse_probability"] == result.simulation["collapse_probability"] == 1


def test_a_word_other_than_road_is_refused():
    with pytest.raises(InputError, match="expected road, or two numbers"):
        on_the_road([1, 1, 1], acceleration="rail")


def long_build(overhang):
    """100 cubes on the floor. The 21st block lies on the first, and the last holds it down."""
    cubes = [{"size": [1, 1, 1], "position": [3 * n, 0, 0.5]} for n in range(100)]
    lid = {"size": [1, 1, 1], "position": [overhang, 0, 1.5]}
    weight = {"size": [1, 1, 1], "position": [overhang - 0.3, 0, 2.5], "mass": 9}
    return make_case("stack", blocks=[*cubes[:20], lid, *cubes[20:], weight], build=True)


@pytest.mark.parametrize(("overhang", "step"), [(0.45, None), (0.55, 21)])
def test_a_long_build_finds_its_weakest_step_without_judging_each(overhang, step, monkeypatch):
    asked, equilibrium = [], steps.Equilibrium
    monkeypatch.setattr(
        steps, "Equilibrium", lambda *a, **k: asked.append(1) or equilibrium(*a, **k)
    )
    result = result_of(long_build(overhang), simulate=False)

    assert result.exact["failing_step"] == result.rules["support"]["failing_step"] == step
    assert result.exact["margin"] == pytest.approx(0.5 - overhang)
    assert (result.rules["area"]["failing_step"], result.rules["original"]["stands"]) == (21, True)
    assert len(asked) < 12
