import argparse

parser = argparse.ArgumentParser(description='demo')
parser.add_argument('-n', '--worker-count', type=int, default='2', help='how many')
parser.add_argument('-v', action='count')
parser.add_argument('--quiet', action='store_true')
parser.add_argument('--mode', choices=['a', 'b'], nargs='?', const='b')
parser.add_argument('--tag', action='append', dest='tags')
parser.add_argument('--pair', nargs=2, type=float)
parser.add_argument('first', nargs='?', default='3', type=int)
parser.add_argument('rest', nargs='*')
for line in ['', '-n5 -v -v --quiet', '--worker-count=7 --mode', '--mode a -1 x y', '4 --tag p --tag q --pair 1 -2.5']:
    print(parser.parse_args(line.split()))
