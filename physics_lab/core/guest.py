"""Import this first in each way into the lab from another program.

It imports the libraries that would change that program's settings, and puts the settings back.
Rich draws from the global `random`, and ruamel.yaml adds warning filters.
"""

import random
import warnings

_state = random.getstate()
with warnings.catch_warnings():
    import rich.style  # noqa: F401
    import ruamel.yaml  # noqa: F401
random.setstate(_state)
