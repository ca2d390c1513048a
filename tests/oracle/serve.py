"""Answers the Node tests: a line of JSON names a function and its arguments, and a line of JSON is the reply."""
import json
import os
import sys
import traceback

from cpython.outcomes import enumerate_outcomes
from generator.script import generate
from variants import variants

FUNCTIONS = {'generate': generate, 'enumerate': enumerate_outcomes, 'variants': variants}

# Threads take turns, and handing over is quicker within one core.
if hasattr(os, 'sched_setaffinity'):
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[os.getpid() % len(cores)]})

for request in sys.stdin:
    name, *arguments = json.loads(request)
    try:
        reply = {'value': FUNCTIONS[name](*arguments)}
    except Exception:
        reply = {'error': traceback.format_exc()}
    print(json.dumps(reply), flush=True)
