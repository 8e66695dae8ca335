import io
import json
import shlex
import signal
import sys

import pytest

from physics_lab.cli import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run a command line in this process, which has the compiled kernels loaded already."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "default_int_handler", signal.getsignal(signal.SIGTERM))

    def run(line, typed="", status=0):
        monkeypatch.setattr(sys, "argv", ["physics-lab", *shlex.split(line)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        assert stopped.value.code == status, out + err
        return json.loads(out) if "--json" in line else out + err

    return run
