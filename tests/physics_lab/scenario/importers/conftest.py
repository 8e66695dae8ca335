import pytest

from physics_lab import InputError, load


@pytest.fixture(scope="session")
def survives(tmp_path_factory):
    """Import some bytes. They are refused in words, or give files that load as the same cases."""
    folder = tmp_path_factory.mktemp("fuzz")

    def attempt(reader, content, **options):
        source = folder / "source"
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            imported = reader(source, {}, **options)
        except InputError as error:
            message = str(error)
        else:
            for name in ("out.yaml", "out.json"):
                imported.save(folder / name, source)
                assert load(folder / name) == imported.cases
            return
        assert message.startswith(f"{source}:")

    return attempt
