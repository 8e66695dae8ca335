"""The lab and a report in Debian's Firefox, which Playwright cannot drive, over WebDriver BiDi."""

import asyncio
import itertools
import json
import re
import subprocess

import pytest
from tornado.websocket import websocket_connect

from benchmarks.judging import judgement
from physics_lab import make_case
from physics_lab.show.page.building import build_report

UNTIL = """
    const until = async (selector, text) => {
        const holds = (element) => element.textContent.includes(text);
        for (let tries = 0; tries < 1200; tries++) {
            const found = [...document.querySelectorAll(selector)].find(holds);
            if (found) return found;
            await new Promise((resume) => setTimeout(resume, 100));
        }
        throw new Error(`no ${selector} says ${text}: ${document.body.innerText}`);
    };"""
IN_THE_LAB = """
    await until(".strip .engine b", "stands");
    const tilt = (await until("label", "Tilt")).control;
    tilt.value = 40;
    tilt.dispatchEvent(new Event("change"));
    await until(".strip .engine b", "falls");
    return (await until(".caption", "replay")).textContent;"""
IN_A_REPORT = """
    const caption = (await until(".caption", "Press play")).textContent;
    const finder = document.querySelector("[aria-label='Find a block']");
    finder.value = "lid";
    finder.dispatchEvent(new Event("input"));
    await until(".block-card", "corner (0, 0, 1)");
    (await until("summary", "Loading sheet")).click();
    await until(".loading h2", "Layer 2 of 2");
    return caption;"""


@pytest.fixture
def firefox(needs, tmp_path):
    needs("firefox-esr")
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = ["firefox-esr", "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            lines = (re.search(rb"ws://\S+", line) for line in process.stderr)
            yield next(filter(None, lines))[0].decode()
        finally:
            process.terminate()


async def visit(address, scripts):
    """Run a script on each page. Return their values, and the errors that were logged."""
    socket, numbers, errors = await websocket_connect(f"{address}/session"), itertools.count(), []

    async def send(method, **params):
        number = next(numbers)
        await socket.write_message(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(await socket.read_message())).get("id") != number:
            if message["params"]["level"] == "error":
                errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    await send("session.new", capabilities={})
    await send("session.subscribe", events=["log.entryAdded"])
    context = (await send("browsingContext.create", type="tab"))["context"]
    values = []
    for url, script in scripts.items():
        await send("browsingContext.navigate", context=context, url=url, wait="complete")
        expression, target = f"(async () => {{{UNTIL}{script}}})()", {"context": context}
        done = await send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done
        values.append(done["result"]["value"])
    socket.close()
    return values, errors


def test_a_stack_is_tilted_until_it_falls_and_a_report_opens(firefox, server, tmp_path):
    report = tmp_path / "report.html"
    cubes = [{"size": [1, 1, 1], "position": [0.5, 0.5, z]} for z in (0.5, 1.5)]
    case = make_case("stack", blocks=[cubes[0], cubes[1] | {"name": "lid"}])
    build_report([judgement(case)]).save(report)
    scripts = {f"{server.address}#build": IN_THE_LAB, report.as_uri(): IN_A_REPORT}
    (lab, page), errors = asyncio.run(visit(firefox, scripts))
    assert lab == "PyBullet's replay"
    assert page == "Press play to see what PyBullet does with it."
    assert errors == []
