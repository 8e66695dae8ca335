"""MuJoCo's module, kept from printing and from leaving a log in the working folder."""

from physics_lab.core.errors import InputError

try:
    import mujoco
except ImportError as error:
    raise InputError(
        f"this needs MuJoCo, from the extra `mujoco` ({error}). "
        'In the project\'s folder, run: pip install ".[mujoco]"'
    ) from None

_log = mujoco.MjLogConfig.get()
_log.logto_console = _log.logto_file = False
_log.set()

__all__ = ["mujoco"]
