"""A tower is shown as any other stack of boxes."""

from physics_lab.kinds.stack.view import VIEW

__all__ = ["VIEW"]
