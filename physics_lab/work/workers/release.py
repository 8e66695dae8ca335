"""Tell whether two machines have the same release of the lab."""

from collections.abc import Callable


def release_finder() -> Callable[[], str]:
    """Return a function that names the installed release, by its number and its source.

    Being nested, it is sent to Dask's workers whole, and so runs under any release or none.
    """

    def release() -> str:
        import hashlib
        from importlib import metadata, util
        from pathlib import Path

        source = hashlib.sha256()
        for package in ("physics_lab", "rules"):
            found = util.find_spec(package)
            if found is None or found.origin is None:
                return "no physics-lab"
            for path in sorted(Path(found.origin).parent.rglob("*.py")):
                source.update(path.read_bytes().replace(b"\r\n", b"\n"))
        try:
            number = metadata.version("physics-lab")
        except metadata.PackageNotFoundError:
            number = "unknown"
        return f"physics-lab {number} (source {source.hexdigest()[:8]})"

    return release
