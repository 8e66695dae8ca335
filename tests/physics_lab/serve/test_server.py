"""The server's guards, and what it does with bad input."""

import base64
import json

import psutil
import pytest

from physics_lab.serve.access import token_for
from physics_lab.serve.files import offered

CUBE = {"size": [1, 1, 1], "position": [0, 0, 0.5]}


def stack(**keys):
    return {"kind": "stack", "blocks": [CUBE]} | keys


def uploaded(server, name, text, **keys):
    return server.ask("read", name=name, content=base64.b64encode(text.encode()).decode(), **keys)


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]


@pytest.mark.parametrize("path", ["", "assets/dom.js", "api/contents", "api/cases/0", "api/rules"])
def test_another_host_or_origin_is_refused(server, path):
    body = json.dumps({"case": stack()}).encode() if path == "api/rules" else None
    own = f"localhost:{server.port}"
    assert server.request(path, body, Host=own, Origin=f"http://{own}")[0] == 200
    for headers in (
        {"Host": f"lab.example:{server.port}"},
        {"Origin": "http://lab.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert server.request(path, body, **headers)[0] == 403


@pytest.mark.parametrize(
    "path", ["", "assets/dom.js", "api/alive", "api/contents", "api/cases/0", "api/rules", "other"]
)
def test_a_request_without_the_token_is_refused(server, path):
    body = json.dumps({"case": stack()}).encode() if path == "api/rules" else None
    token = server.address.split("/")[-2]
    for start in ("/", f"/{token[:-1]}/", f"/{token}0/", f"/{'0' * len(token)}/", "/%C3%BC/"):
        status, answer = server.request(start + path, body)
        assert status == 403
        assert token not in answer.decode()


def test_the_address_opens_without_its_last_slash(server):
    assert server.request(server.address.rstrip("/")) == server.request("")


def test_a_token_outlasts_a_restart_unless_others_could_read_its_secret(tmp_path):
    token = token_for(8765, tmp_path / "mine")
    assert token == token_for(8765, tmp_path / "mine")
    assert token not in (token_for(8766, tmp_path / "mine"), token_for(8765, tmp_path / "theirs"))
    (secret,) = (tmp_path / "mine").iterdir()
    secret.chmod(0o644)
    assert token_for(8765, tmp_path / "mine") != token
    assert secret.stat().st_mode & 0o777 == 0o600
    assert token_for(8765, secret) != token_for(8765, secret)  # No folder can be made there.


@pytest.mark.parametrize("depth", [33, 400, 900, 100_000])
def test_a_deeply_nested_request_is_told_the_limit(server, depth):
    for opening, closing in (("[", "]"), ('{"a":', "}")):
        body = '{"case": ' + opening * (depth - 1) + "0" + closing * (depth - 1) + "}"
        status, answer = server.request("api/rules", body.encode())
        assert status == 400
        assert json.loads(answer)["error"] == "the request is nested past the limit of 32 levels."


@pytest.mark.parametrize(
    "path", ["page.py", "assets/../page.py", "assets/%2e%2e/page.py", "three/"]
)
def test_only_the_pages_own_files_are_served(server, path):
    assert server.request(path)[0] == 404


def test_a_request_that_is_too_long_or_not_json_is_refused_with_the_reason(server):
    status, body = server.request("api/rules", b" " * (8 * 2**20 + 1))
    assert (status, json.loads(body)) == (413, {"error": "a request is limited to 8 MiB."})
    assert server.request("api/rules", b"{")[0] == 400
    assert server.request("api/rules", b"{}", **{"Content-Type": "text/plain"})[0] == 415
    assert "'case' is missing" in server.ask("rules")["error"]


def test_a_request_runs_no_code_and_reads_no_file(server, write):
    rule = write("rule.py", "open(__file__ + '.ran', 'w')\ndef stands(blocks): return True")
    answer = server.ask(
        "engine", case=stack(expect={"rules": {f"{rule}:stands": {"stands": True}}})
    )
    assert f"{rule}:stands" not in [each["who"] for each in answer["rules"]]
    assert "not permitted" in server.ask("rules", case=stack(), rule=f"{rule}:stands")["error"]
    assert not rule.with_suffix(".py.ran").exists()

    tower = write("tower.yaml", "{kind: jenga, layers: 3}")
    assert "has no cases" in uploaded(server, str(tower), "")["error"]
    assert "layers" in tower.read_text()


def test_a_dropped_file_is_read_as_the_commands_read_it(server):
    sheet = "name,min_x,min_y,min_z,length,width,height\nSüd,0,0,0,4,2,2\n"
    (case,) = uploaded(server, "plan.CSV", sheet)["cases"]
    assert [(b["name"], b["position"]) for b in case["blocks"]] == [("Süd", [2, 1, 1])]
    assert uploaded(server, "a b.yaml", "kind: jenga\nlayers: x")["error"].startswith(
        "a b.yaml:2: "
    )
    doubt = uploaded(server, "plan.csv", sheet.replace("min_", ""))
    assert "/" not in doubt["question"]  # No path of the server's.
    assert "neither a scenario nor" in uploaded(server, "rule.py", "")["error"]


def test_a_case_to_edit_has_degrees_and_numbered_forces(server):
    quarter_turn = {"quaternion": [1, 1, 0, 0], "name": "A"}
    forces = [{"on": "A", "force": [0, 0, -1]}]
    case = stack(blocks=[CUBE | quarter_turn], forces=forces, expect={"stands": True})
    answer = server.ask("editable", case=case)
    assert answer["case"]["blocks"][0]["rotation"] == [90, 0, 0]
    assert answer["case"]["forces"][0]["on"] == 0
    assert answer["case"]["expect"] == {"stands": True}


def test_a_glance_gives_the_verdicts_of_the_full_answer(server):
    case = stack(blocks=[CUBE, CUBE | {"position": [0.6, 0, 1.5]}])
    glance, full = (
        {rule["who"]: rule["verdict"] for rule in server.ask(task, case=case)["rules"]}
        for task in ("glance", "rules")
    )
    assert glance == full
    assert (glance["equilibrium"], glance["original"]) == ("falls", "stands")


def test_a_port_in_use_is_named(server, lab):
    done = lab("serve", "--no-browser", "--port", server.port, status=2)
    assert f"port {server.port} is in use. Choose another with --port" in done.stderr


def test_a_spreadsheet_on_the_command_line_brings_its_notes_or_its_question(write):
    sheet = write("a.csv", "x,y,z,length,width,height,colour\n0,0,1,2,2,2,red")
    ((entry, found),) = offered([sheet])
    assert (entry["source"], len(found["cases"][0]["blocks"])) == ("a.csv", 1)
    assert any("colour" in note for note in found["notes"])
    ((_, found),) = offered([write("b.csv", "x,y,z,length,width,height\n0,0,0,2,2,2")])
    assert [1, 1, 1] in [each["cases"][0]["blocks"][0]["position"] for each in found["readings"]]


def test_a_stack_that_cannot_be_judged_is_saved_and_opens_again(server):
    outside = stack(container=[1, 1, 1], blocks=[CUBE | {"position": [9, 9, 0.5]}])
    for case in (stack(blocks=[]), stack(blocks=[CUBE, CUBE]), outside):
        file = server.ask("save", case=case | {"name": "draft"})
        (back,) = uploaded(server, file["name"], file["text"])["cases"]
        assert server.ask("editable", case=back)["case"] == case | {"name": "draft"}


def test_a_crash_or_a_hang_costs_one_answer_and_ctrl_c_leaves_no_process(start_server, write):
    write(
        "rule.py",
        """
        import os, time
        def stands(blocks):
            if blocks[0].name == "crash":
                os._exit(3)
            time.sleep(600 * (blocks[0].name == "hang"))
            return True
        """,
    )
    server = start_server("--rule", "rule.py:stands", "--rule-timeout", 1)

    def told(name):
        answer = server.ask("engine", case=stack(blocks=[CUBE | {"name": name}]))
        return answer.get("error") or answer["message"] or answer["status"]

    assert "crashed" in told("crash")
    assert "time limit" in told("hang")
    assert told("sound") == "pass"

    family = psutil.Process(server.process.pid).children(recursive=True)
    server.close()
    assert family
    running = psutil.wait_procs(family, timeout=10)[1]
    assert [each for each in running if each.status() != psutil.STATUS_ZOMBIE] == []
