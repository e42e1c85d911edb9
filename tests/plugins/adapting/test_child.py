import subprocess
import sys
import time

import psutil
import pytest

import posbench
from posbench_taggers.adapting.child import Child

PYTHON = [sys.executable, "-S", "-c"]
ECHO = "import sys\nfor line in sys.stdin: print(line.strip().upper(), flush=True)"
# Leaves a sleeping process of its own behind, and writes down both ids.
WITH_HELPER = """
import os, subprocess, sys, time
helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"], {})
with open("pids.draft", "w") as file:
    print(os.getpid(), helper.pid, file=file)
os.rename("pids.draft", "pids")
"""


@pytest.fixture
def start(tmp_path):
    children = []

    def started(code, patience=30):
        children.append(Child("it", [*PYTHON, code], tmp_path, patience))
        return children[-1]

    yield started
    for child in children:
        child.close()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def runs(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def require_all_ended(folder):
    pids = list(map(int, (folder / "pids").read_text().split()))
    wait_until(lambda: not any(map(runs, pids)))


def test_more_than_a_pipe_holds_goes_both_ways_and_the_program_stays(start):
    child = start(ECHO)
    lines = [f"line {number} " + "x" * (number % 300) + "." for number in range(3000)]
    assert child.ask("\n".join(lines) + "\n", 3000) == [line.upper() for line in lines]
    assert child.ask("y" * 200_000 + "\n", 1) == ["Y" * 200_000]


def test_a_flood_on_standard_error_blocks_nothing(start):
    child = start("import sys; sys.stderr.write('log\\n' * 500_000); print(sys.stdin.read())")
    assert child.finish("done") == "done\n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise ValueError('no model')", "exited with status 1. It said: .*ValueError: no model"),
        ("import os; os.kill(os.getpid(), 9)", "killed by signal 9"),
        ("print(input())", "exited after answering 1 of 2 lines"),
        ("import os; os.write(1, b'a\\nb\\nc\\n'); input()", "more lines than the 2"),
        ("import os; os.write(1, b'\\xff\\nb\\n'); input()", "not UTF-8"),
        ("while True: print('x' * 999, end='')", "far more than tags"),
        ("while True: print('\\n' * 999)", "far more than tags"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(start, tmp_path, code, cause):
    child = start(WITH_HELPER.format("") + code)
    with pytest.raises(posbench.TaggerError, match=cause):
        child.ask("one\ntwo\n", 2)
    assert not child.is_open
    require_all_ended(tmp_path)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("time.sleep(60)", "hung: it was idle"),
        ("os.close(1); os.close(2); time.sleep(60)", "hung: it was idle"),
        ("while True: pass", "hung: it computed without answering"),
    ],
)
def test_a_hang_fails_by_itself(start, tmp_path, code, cause):
    child = start(WITH_HELPER.format("") + code, patience=0.3)
    wait_until((tmp_path / "pids").exists)
    with pytest.raises(posbench.TaggerError, match=cause):
        child.finish("more than a pipe holds\n" * 10_000)
    require_all_ended(tmp_path)


def test_silent_work_is_no_hang(start):
    code = "import time\nend = time.time() + 1.5\nwhile time.time() < end: pass\nprint('done')"
    assert start(code, patience=0.7).finish("") == "done\n"


def test_a_helper_that_holds_the_pipe_open_is_not_waited_for(start, tmp_path):
    assert start(WITH_HELPER.format("") + "print('done')").finish("") == "done\n"
    require_all_ended(tmp_path)


def test_close_ends_even_a_helper_that_left_the_process_group(start, tmp_path):
    child = start(WITH_HELPER.format("start_new_session=True") + "time.sleep(60)")
    wait_until((tmp_path / "pids").exists)
    child.close()
    require_all_ended(tmp_path)


def test_everything_ends_when_the_parent_is_killed(tmp_path):
    arguments = [*PYTHON, WITH_HELPER.format("") + "time.sleep(60)"]
    code = (
        "from posbench_taggers.adapting.child import Child\n"
        f"Child('it', {arguments!r}, None, 60).wait()"
    )
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path) as parent:
        wait_until((tmp_path / "pids").exists)
        parent.kill()
    require_all_ended(tmp_path)


def test_a_program_that_cannot_start(tmp_path):
    before = psutil.Process().children()
    with pytest.raises(posbench.TaggerError, match="it cannot be started: No such file"):
        Child("it", [tmp_path / "absent"], None, 1)
    assert psutil.Process().children() == before
