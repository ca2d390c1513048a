"""Writes NAME.out beside each fixture NAME.py, from what CPython 3.11 prints.

    python3 crates/interpreter/tests/python/regenerate.py [TOPIC ...]
"""

import subprocess
import sys
from pathlib import Path

if sys.version_info[:2] != (3, 11):
    sys.exit('The fixtures record CPython 3.11, whose messages other versions word differently.')

failed = False
for topic in sys.argv[1:] or ['*']:
    for fixture in sorted(Path(__file__).parent.glob(f'{topic}/*.py')):
        # Isolated, so that no fixture is imported in place of the module that it tests.
        run = subprocess.run([sys.executable, '-I', '-X', 'utf8', '-W', 'ignore', fixture], capture_output=True)
        if run.returncode == 0:
            fixture.with_suffix('.out').write_bytes(run.stdout)
        else:
            failed = True
            print(f'{fixture} failed:\n{run.stderr.decode()}', file=sys.stderr)
sys.exit(failed)
