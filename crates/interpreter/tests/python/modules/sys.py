import sys
print(sys.maxsize, sys.stdout.write('text\n'), sys.exc_info(), file=sys.stdout)
sys.stdout.flush()
try:
    1 / 0
except ZeroDivisionError:
    print(sys.exc_info()[:2], repr(sys.exception()))
