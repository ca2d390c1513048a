"""Runs the generated programs of some seeds on this system, and prints what they do as JSON."""

import json
import os
import subprocess
import sys
import tempfile

from generate import program

RUNS_OF_SEVERAL_PROCESSES = 4


def output_of(source: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command, environment = [sys.executable, '-I', '-S', '-c', source], {'PATH': os.environ['PATH']}
        ended = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert b'Traceback' not in ended.stderr, f'{source}\n{ended.stderr.decode()}'
    return ended.stdout.decode()


def case(seed: int) -> dict:
    source, is_alone = program(seed)
    outputs = {output_of(source) for _ in range(1 if is_alone else RUNS_OF_SEVERAL_PROCESSES)}
    return {'source': f'{source}# seed {seed}\n', 'is_exact': is_alone, 'outputs': sorted(outputs)}


json.dump([case(seed) for seed in range(*map(int, sys.argv[1:]))], sys.stdout)
