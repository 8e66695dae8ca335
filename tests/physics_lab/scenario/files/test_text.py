import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics_lab import InputError
from physics_lab.scenario.files.text import read_text

LIMIT = 2**20
ROW = "0;0;1,5;2;2;2;"
LETTERS = st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "file"

    def read(raw, encoding=None):
        path.write_bytes(raw)
        return read_text(path, LIMIT, encoding)

    return read


@given(
    st.text(LETTERS, max_size=12) | st.sampled_from(["€5", "−0.5", "é è", "coding: cp1252 é"]),
    st.sampled_from(["{}", ROW + "{}\n", "# {}\n" + ROW * 300]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_unicode_is_read_exactly_however_short_or_odd(read, words, form, encoding):
    text = form.format(words)

    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łódź", "cp1250"), ("箱", "Shift-JIS"), ("é", "utf-16-be")]
)
def test_a_named_encoding_is_used(read, name, encoding):
    assert read(f"{ROW}{name}".encode(encoding), encoding) == ROW + name


@pytest.mark.parametrize(
    ("raw", "encoding", "words"),
    [
        (b"a\n\xe9", "utf-8", ":2: is not utf-8 text"),
        (b"a", "klingon", "unknown encoding 'klingon'"),
        (b"a", "base64", "unknown encoding 'base64'"),
        ("ab".encode("utf-16"), "cp1252", "another encoding.* --encoding"),
        ("a\nGröße".encode("cp1252"), None, ":2: is not utf-8 text. Save it as UTF-8"),
    ],
)
def test_a_wrong_or_unknown_encoding_is_refused(read, raw, encoding, words):
    with pytest.raises(InputError, match=words):
        read(raw, encoding)
