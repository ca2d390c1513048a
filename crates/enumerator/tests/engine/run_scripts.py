"""Prints each script of a folder, and then what it writes to both streams in CPython. NUL ends each."""

import subprocess
import sys
from pathlib import Path

for path in sorted((Path(__file__).parent / sys.argv[1]).glob('*.py')):
    run = subprocess.run([sys.executable, '-uI', path], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True)
    print(path.read_text(), run.stdout, sep='\0', end='\0')
