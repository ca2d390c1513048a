import json, os.path
from pprint import pprint
print('ok')
