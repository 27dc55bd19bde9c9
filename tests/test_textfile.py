import pytest

from pegboard.common.errors import PegboardError
from pegboard.common.textfile import decode, read_text


def test_a_file_at_the_limit_reads_and_one_byte_more_is_refused(tmp_path):
    (tmp_path / "file").write_text("x" * 70_000)
    assert len(read_text(tmp_path / "file", 70_000)) == 70_000
    with pytest.raises(PegboardError, match="69,999 bytes"):
        read_text(tmp_path / "file", 69_999)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Zoé", "Ã", "Σοφία", "李", "O’Neil", "😀", "Zo├®", "ZoÃ©"])
def test_a_short_line_with_any_name_reads_as_it_was_written(encoding, name):
    for line in (f'names = ["{name}"]\n', f"SEE 5♥ # {name}\n", f"Date,{name} Score\n"):
        assert decode(line.encode(encoding), "it") == line


@pytest.mark.parametrize("name", ["José", "Müller", "O’Neil", "Éloïse"])
def test_a_name_in_the_windows_code_page_reads_as_it_was_written(name):
    assert decode(name.encode("cp1252"), "it") == name
