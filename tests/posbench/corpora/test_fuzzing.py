from pathlib import Path
from runpy import run_path


def test_damaged_files_are_read_or_refused(tmp_path):
    fuzz = run_path(str(Path(__file__).with_name("fuzz_readers.py")))["fuzz"]
    outcomes = fuzz(range(500), tmp_path)
    assert min(outcomes["read"], outcomes["refused"]) > 50
