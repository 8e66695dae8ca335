"""MuJoCo's module."""

from physics_lab.core import extras

with extras.importing("mujoco", "this"):
    import mujoco

__all__ = ["mujoco", "silence"]


def silence() -> None:
    """Keep MuJoCo from printing, and from leaving a log in the working folder.

    This holds for the whole process, so it is for a worker or a command, and not for the import.
    """
    log = mujoco.MjLogConfig.get()
    log.logto_console = log.logto_file = False
    log.set()
