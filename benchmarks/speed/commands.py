"""A stack of blocks as the commands take it."""


def keys_of(blocks, **keys):
    listed = [{"size": b.size, "position": b.position, "mass": b.mass} for b in blocks]
    return {"kind": "stack", "blocks": listed, **keys}
