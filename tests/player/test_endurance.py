import json
import subprocess
import sys
from pathlib import Path

DRILL = Path(__file__).parents[2] / "benchmarks/endurance.py"


def test_a_short_drill_leaves_memory_files_threads_and_gl_objects_flat():
    command = [sys.executable, DRILL, "--loops", "300", "--changes", "100", "--json"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert result.returncode == 0, result.stderr
    _, warm, *_, last = json.loads(result.stdout)
    assert last["loops"] >= 300
    assert last["gl_objects"] <= warm["gl_objects"] + 5
    assert last["files"] <= warm["files"] + 2  # the sound opens the film anew for each loop
    assert last["threads"] <= warm["threads"] + 1
    assert last["memory_mb"] <= warm["memory_mb"] + 15
