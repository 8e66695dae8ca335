import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.judging import result_of
from physics_lab import InputError, load, make_case
from physics_lab.core import limits
from physics_lab.scenario.saving import save, scenario_text

STACK = """\
kind: stack
name: café
tolerance: 0.001
blocks:
  - size: [2, 1, 1]
    position: [0, 0, 0.5]
  - {size: [2, 1, 1], position: [-0.8, 0, 1.5], mass: 2}
expect:
  stands: true
"""
CUBE = "{size: [1, 1, 1], position: [0, 0, 0.5]}"


def refusal(path):
    with pytest.raises(InputError) as caught:
        load(path)
    return str(caught.value)


@pytest.mark.parametrize(
    "layers",
    [
        "[111, 010, 101]",
        "['111', \"010\", 101]",
        "111/010/101",
        "111 010 101",
        "\n- 111\n- 010\n- 101",
        "[[1, 1, 1], [0, 1, 0], [1, 0, 1]]",
        "|\n  111\n  010\n  101",
    ],
)
def test_layers_mean_what_they_look_like(write, layers):
    (case,) = load(write("t.yaml", f"kind: jenga\nlayers: {layers}\n".encode()))
    assert (case.layers, case.name) == (["111", "010", "101"], "t")


@pytest.mark.parametrize(
    ("typed", "layers"),
    [("2", ["111"] * 2), ("[101]", ["101"]), ("010", ["010"]), ("101 full", ["111"] * 101)],
)
def test_a_count_or_one_layer(write, typed, layers):
    assert load(write("t.yaml", f"kind: jenga\nlayers: {typed}"))[0].layers == layers


@pytest.mark.parametrize(
    "saved",
    [
        *(STACK.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
        *(
            STACK.replace(old, new).encode()
            for old, new in [
                ("\n", "\r\n"),
                ("\n", "\r"),
                ("\n", " \t\n"),
                ("  ", "\t"),
                (": ", ":\t"),
                ("  ", "\xa0\xa0"),
                ("-0.8", "\u22120.8"),
                ("0.001", "1e-3"),
                ("0.5", ".5"),
                ("mass: 2", "Mass: '2'"),
                ("kind: stack", "---\nformat: 1\nKIND: Stack"),
                ("true", "Yes"),
            ]
        ),
    ],
)
def test_a_file_as_people_save_it_is_the_same_case(write, saved):
    assert load(write("saved.yaml", saved)) == load(write("clean.yaml", STACK))


def test_defaults_anchors_and_several_documents(write):
    text = f"""
        kind: stack
        friction: 0.2
        cases:
          - blocks: [&cube {CUBE}]
          - friction: 0.9
            blocks: [{{<<: *cube, mass: 3}}]
        ---
        {{kind: jenga, name: 007, layers: 2}}
    """
    first, second, third = load(write("many.yaml", text))
    assert (first.name, first.friction, second.friction) == ("many #1", 0.2, 0.9)
    assert (second.blocks[0].size, second.blocks[0].mass, third.name) == ((1, 1, 1), 3, "007")


def test_a_folder_is_read_in_order_without_hidden_and_other_files(write, tmp_path):
    for name in ("b/z.YML", "a.json", ".git/c.yaml", "._a.yaml", "notes.txt"):
        write(name, '{"kind": "jenga", "layers": 2}')
    assert [case.name for case in load(tmp_path)] == ["a", "z"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("kind: jenga\nlayres: 3", 2, "unknown key 'layres'. Did you mean 'layers'?"),
        ("kind: jenga\nlayers: 3\nlayers: 4", 3, "duplicate key 'layers'"),
        ("kind: jenga\nlayers: 3\nLayers: 4", 3, "duplicate key 'layers'"),
        ("kind: jenga\nlayers: 101", 2, "Write [101] for one layer, or '101 full'"),
        ("kind: jenga\nlayers:\n- 111\n- 12", 4, "'12' is not a layer"),
        ("kind: jenga\nlayers: 0", 2, "from 1 to"),
        ("kind: jenga\nlayers: 99999999999", 2, "limit of 1,000 layers"),
        ("kind: jenga\nlayers: 3\nfriction: high", 3, "expected a number, not 'high'"),
        ("kind: jenga\nlayers: 3\nfriction: true", 3, "expected a number, not true"),
        ("kind: jenga\nlayers: 3\nfriction: .nan", 3, "finite number"),
        ("kind: jenga\nlayers: 3\ntolerance: 0.3", 3, "half the thinnest block"),
        ("kind: jenga\nlayers: 3\nexpect:\n  stands: maybe", 4, "true, false or marginal"),
        ("kind: jenga\nlayers: 3\nexpect:\n rules:\n  orginal: {}", 5, "Did you mean 'original'?"),
        ("kind: jnega\nlayers: 3", 1, "Did you mean 'jenga'?"),
        ("layers: 3", 1, "'kind' is missing"),
        ("format: 2\nkind: jenga", 1, "Upgrade"),
        ("kind: jenga\ncase:\n- layers: 3", 2, "Did you mean 'cases'?"),
        ("kind: jenga\ncases: []", 2, "no cases"),
        ("# nothing\n", 1, "no cases"),
        ("kind: jenga\nfriction: -1\ncases:\n- layers: 3", 2, "0 or more"),
        ("kind: jenga\ncases:\n- layers: 3\n- name: b", 4, "'layers' is missing"),
        ("kind: jenga\nlayers: [111,\n", 2, "not valid YAML"),
        ("kind: !!python/name:os.system", 1, "is not allowed"),
        ("kind: jenga\nlayers: &a [*a]", 2, "not defined"),
        ("kind: stack\nblocks: []", 2, "no blocks"),
        ("kind: stack\nblocks:\n- position: [0, 0, 1]\n  size: [1, 0, 1]", 4, "more than 0"),
        ("kind: stack\nblocks:\n- size: [1, 1, 1]\n  position: [0, 0, 0,5]", 4, "with a point"),
        ("kind: stack\nblocks:\n- size: [1, 1, 1]\n  position: [0, NaN, 1]", 4, "finite"),
        (f"kind: stack\nblocks:\n- {CUBE}\n- {CUBE}", 4, "block 1 overlaps block 0 by 1"),
        ("kind: stack\nblocks:\n- {size: [1, 1, 1], position: [0, 0, 0]}", 3, "the ground by 0.5"),
        (f"kind: stack\nblocks:\n- {CUBE[:-1]}, com: [0.6, 0, 0]}}", 3, "outside the block"),
        ("kind: stack\nblocks:\n- {size: [1, 1, 1], position: [1e12, 0, 1]}", 2, "limit"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_cause(write, text, line, cause):
    path = write("bad.yaml", text.encode())
    message = refusal(path)
    assert message.startswith(f"{path}:{line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('"layres": 2', "Did you mean"),
        ('"name": "x"', "duplicate key 'name'"),
        ('"layers": 2, "friction": NaN', "finite"),
        ('"layers" 2', "not valid JSON"),
        ('// Two.\n"layers": 2', "JSON has no comments"),
    ],
)
def test_json_mistakes_have_lines_too(write, entry, cause):
    first = '{"kind": "jenga", "cases": [\n{"name": "}\\"", "layers": 2},\n'
    text = first + '{"name": "b",\n' + entry + "}]}"
    message = refusal(write("bad.json", text.encode()))
    assert "bad.json:4: " in message
    assert cause in message


def test_missing_empty_and_binary(write, tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.yaml")
    assert "no cases" in refusal(tmp_path)
    assert "binary" in refusal(write("x.yaml", b"PK\x03\x04\x00 zipped"))


def alias_bomb():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 [x]", *levels])


PAST_A_LIMIT = {
    "aliases.yaml": alias_bomb,
    "deep.yaml": lambda: "a: " + "[" * 100_000,
    "deep.json": lambda: "[" * 100_000,
    "wide.json": lambda: "[" + "[]," * limits.VALUES + "[]]",
    "long.yaml": lambda: "#" * (limits.YAML_BYTES + 1),
    "blocks.json": lambda: json.dumps({"kind": "stack", "blocks": [{}] * 10_001}),
    "defaults.json": lambda: json.dumps({"blocks": [0] * 10_000, "cases": [{}] * 10_000}),
    "heap.json": lambda: json.dumps(
        {"kind": "stack", "blocks": [{"size": [1] * 3, "position": [0] * 3, "fixed": True}] * 9000}
    ),
}


@pytest.mark.parametrize("name", [*PAST_A_LIMIT, "/dev/zero"])
def test_past_a_limit_it_refuses_under_a_cap_on_memory_and_time(lab, write, name):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    path = write(name, PAST_A_LIMIT[name]().encode()) if name in PAST_A_LIMIT else name
    assert "limit" in lab("run", path, status=2, preexec_fn=cap).stderr


LONG = "x" * 100_000
CHAIN = "".join(f", &a{n + 1} [*a{n}]" for n in range(1500))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"a: &a {LONG}\nb: [{'*a, ' * 2000}]", "aliases expand past the limit"),
        (f"description: {LONG}\ncases: [{'{}, ' * 2000}]", "expands past the limit"),
        (f"name: [&a0 []{CHAIN}]\nkind: *a1500", "nested past the limit"),
        (f"kind: match3\nrefill: {'R' * 100_001}", "refill: is over the limit of 100,000"),
    ],
    ids=["alias", "default", "chain", "text"],
)
def test_long_texts_and_chains_of_aliases_meet_the_limits(write, text, words):
    assert words in refusal(write("big.yaml", text.encode()))


SHOT = "kind: bubble\nshot: {angle: 90, colour: R}\n"


@pytest.mark.parametrize("start", ["\n  ", " >\n  ", "\n- "])
def test_rows_that_yaml_would_join_are_refused(write, start):
    message = refusal(write("b.yaml", f"{SHOT}board:{start}R R G\n  B B\n".encode()))

    assert "b.yaml:3: board: YAML joins these lines" in message


@pytest.mark.parametrize(
    ("board", "rows"),
    [
        ("|\n  R R G\n  B B\n", ["RRG", "BB"]),
        (">\n  R R G\n   B B\n", ["RRG", "BB"]),
        (">\n  R R G\n\n", ["RRG"]),
        ("R R G/\n  B B\n", ["RRG", "BB"]),
    ],
)
def test_lines_may_be_joined_where_that_loses_nothing(write, board, rows):
    (case,) = load(write("b.yaml", f"{SHOT}board: {board}description: one\n  two"))

    assert (list(case.board), case.description) == (rows, "one two")
    assert type(case.description) is str


def test_results_are_not_taken_for_scenarios(write):
    results = {"format": 1, "versions": {}, "summary": {}, "cases": [{"kind": "jenga"}]}

    assert "holds results" in refusal(write("r.json", json.dumps(results).encode()))


def test_a_spreadsheet_is_sent_to_its_importer(write):
    assert "physics-lab import csv" in refusal(write("plan.CSV", b"length,width\n1,2\n"))


def test_a_merge_yields_to_own_keys_and_to_earlier_merges(write):
    text = "- &a {kind: jenga, layers: 2, tilt: 1}\n- &b {<<: *a, tilt: 2, friction: 0.3}\n"
    *_, case = load(write("m.yaml", text + "- {layers: 4, <<: [*a, *b]}"))

    assert (len(case.layers), case.tilt, case.friction) == (4, 1, 0.3)


def test_a_folder_includes_the_folders_that_it_links_to_once(tmp_path):
    for name in ("suite/own", "shared"):
        (folder := tmp_path / name).mkdir(parents=True)
        (folder / f"{folder.name}.yaml").write_text("{kind: jenga, layers: 2}")
    for name, target in {"a": "shared", "b": "shared", "c": "suite/own", "d": "."}.items():
        (tmp_path / "suite" / name).symlink_to(tmp_path / target)

    assert [case.name for case in load(tmp_path / "suite")] == ["shared", "own"]


def test_no_file_is_written_that_would_be_too_large_to_load(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "YAML_BYTES", 1000)
    cases = [make_case("jenga", layers=18)] * 20

    with pytest.raises(InputError, match=r"End its name in \.json"):
        save(tmp_path / "game.yaml", cases, "")
    save(tmp_path / "game.json", cases, "")
    assert load(tmp_path) == cases


@pytest.mark.parametrize(
    "name", ["a: b # c", "010", "null", "tab\tand\nline", "\x1b[31m é", "a\xa0b"]
)
def test_a_saved_case_loads_as_it_was(write, name):
    case = make_case("jenga", name=name, layers=["010", "111"], expect={"stands": True})
    assert load(write("saved.yaml", scenario_text([case], name).encode())) == [case]


SEEDS = [
    STACK,
    "kind: jenga\ncases:\n- {layers: [111, 010], block: [3, 1, 0.5], tilt: 5}\n- {layers: 3}\n",
    "kind: bubble\nboard: [RRG, BB]\nrows: 20\nshot: {angle: 60, colour: R}\nexpect: {score: 0}",
    'kind: match3\nboard: ["0102", 1023, 2345]\nswap: [[0, 1], [1, 1]]\nrefill: "456"\nseed: 1\n',
]
WORDS = [
    "",
    "0",
    "-1",
    "1e308",
    "1e-320",
    "9" * 400,
    ".inf",
    "null",
    "true",
    "[]",
    "{}",
    "[[0]]",
    "{a: 1}",
    "x",
    "''",
    "*a",
    "&a",
    "<<",
    "? [",
    "\n",
    "\t",
    "%",
    '"\\ud800"',
    "\x85",
    "²",
]


def is_a_result_or_a_clear_error(path):
    try:
        cases = load(path)
    except InputError as error:
        return str(path) in str(error)
    return all(result_of(case, simulate=False).status != "error" for case in cases)


@settings(max_examples=600)
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 999), st.sampled_from(WORDS)), max_size=3),
)
def test_any_edit_gives_a_result_or_a_clear_error(tmp_path_factory, seed, edits):
    pieces = re.split(r"([\w.]+|\[[^\[\]]*\])", seed)
    for place, word in edits:
        pieces[place % len(pieces)] = word
    path = tmp_path_factory.getbasetemp() / "edited.yaml"
    path.write_bytes("".join(pieces).encode())
    assert is_a_result_or_a_clear_error(path)


@settings(max_examples=200)
@given(
    st.binary(max_size=40) | st.text("[]{}:,-&*!|>'\"\n #a1", max_size=30).map(str.encode),
    st.booleans(),
)
def test_any_bytes_give_a_clear_error(tmp_path_factory, content, as_json):
    path = tmp_path_factory.getbasetemp() / ("noise.json" if as_json else "noise.yaml")
    path.write_bytes(content)
    assert str(path) in refusal(path)
