import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from posbench import InputError
from posbench.helpers import read_yaml


def read(folder, text, **options):
    path = folder / "file.yml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_yaml(path, **options)


def test_words_stay_as_typed(tmp_path):
    file = read(tmp_path, "NO: [NO, ON, 010, 1.10, 1e3, null, 12:30, 2020-01-01, 7, 0.5]\nb: null")
    assert file.data == {
        "NO": ["NO", "ON", "010", "1.10", "1e3", "null", "12:30", "2020-01-01", 7, 0.5],
        "b": None,
    }
    assert read(tmp_path, "a: null\nb: 7", all_text=True).data == {"a": "null", "b": "7"}


def test_a_windows_file_with_merge_keys_keeps_its_lines(tmp_path):
    file = read(tmp_path, "\ufeffa: &x {p: 1, q: 2}\r\nb:\r\n  <<: *x\r\n  q: 3\r\n")
    assert file.data["b"] == {"p": 1, "q": 3}
    assert (file.line("b"), file.line("b", "q")) == (2, 4)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", r":3: duplicate key 'a' \(line 1\)"),
        ("a: 1\n\tb: 2", ":2: not valid YAML.*not tabs"),
        ("# nothing", "empty"),
        ("a: 1\n---\nb: 2", ":2: expected one YAML document"),
        ("a: !!python/object:os.system x", ":1: .* would be a YAML tag"),
        ("a: &a [*a]", "names no anchor"),
        (b"a: caf\xe9 au lait", "UTF-8"),
        pytest.param("[" * 60 + "]" * 60, "nested deeper", id="nesting"),
        pytest.param(CHAIN, "nested deeper", id="nesting by alias"),
        pytest.param(BOMB, "aliases expanded", id="aliases"),
        pytest.param("#" * 5_000_000, "larger than the limit", id="size"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@given(
    st.recursive(
        st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text("abNO01"), inner)
    )
)
def test_text_that_pyyaml_writes_reads_back(tmp_path_factory, data):
    assert read(tmp_path_factory.getbasetemp(), yaml.safe_dump(data), all_text=True).data == data
