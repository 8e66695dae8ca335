import os

import pytest

from physics_lab import InputError
from physics_lab.scenario.files import atomic


def test_a_full_disk_leaves_the_earlier_file_whole(write, tmp_path, monkeypatch):
    path = write("report.xml", "earlier")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        atomic.write(path, "later")
    assert (path.read_text(), os.listdir(tmp_path)) == ("earlier", ["report.xml"])


def test_a_link_and_the_permissions_survive(write, tmp_path):
    target, link = write("real", "old"), tmp_path / "link"
    target.chmod(0o640)
    link.symlink_to(target)
    atomic.write(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (usual := tmp_path / "usual").touch()
    atomic.write(first := tmp_path / "deep" / "first", "text")
    second = atomic.write_new(tmp_path / "second", "text")
    assert first.stat().st_mode == second.stat().st_mode == usual.stat().st_mode


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    atomic.write(pipe, "through")
    assert (os.read(reader, 99), pipe.is_fifo()) == (b"through", True)
    os.close(reader)


def test_a_new_file_never_takes_anothers_place(write):
    mine = write("case.yaml", "edited by hand")
    names = [atomic.write_new(mine, text).name for text in ("a", "b", "a")]
    assert names == ["case-2.yaml", "case-3.yaml", "case-2.yaml"]
    assert mine.read_text() == "edited by hand"


def test_outputs_that_would_fail_or_destroy_something_are_refused(write, tmp_path):
    source, out = write("in.yaml", "x"), tmp_path / "out"
    for paths, cause in [
        ([tmp_path], "is a folder"),
        ([source / "out"], "cannot be written"),
        ([source], "also an input"),
        ([out, None, out], "two outputs"),
    ]:
        with pytest.raises(InputError, match=cause):
            atomic.require_outputs(paths, [source])
