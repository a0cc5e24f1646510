import os
import subprocess
import sys

from quotex.support.paths import checkout

SCRIPT = """
import multiprocessing
from quotex.support.parallel import ordered_map

def main():
    print(list(ordered_map(abs, [-1, -2, -3], lambda item: 10**6, workers=2)))

multiprocessing.set_start_method("spawn", force=True)
"""


def run(tmp_path, ending):
    (tmp_path / "script.py").write_text(SCRIPT + ending)
    environment = os.environ | {"PYTHONPATH": str(checkout())}
    return subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, env=environment)


def test_spawned_workers_need_a_main_guard_and_the_message_says_so(tmp_path):
    assert 'Put its work under `if __name__ == "__main__":`' in run(tmp_path, "main()").stderr.splitlines()[-1]
    assert run(tmp_path, "if __name__ == '__main__': main()").stdout == "[1, 2, 3]\n"
