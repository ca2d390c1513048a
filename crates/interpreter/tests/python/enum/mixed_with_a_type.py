from enum import Enum, IntEnum
class Level(IntEnum):
    LOW = 0
    HIGH = 1
class Op(str, Enum):
    READ = 'r'
print(Level.HIGH, [Level.HIGH], f'{Level.HIGH:03}', Level.LOW < Level.HIGH, Level.HIGH + 1, 'ab'[Level.HIGH], bool(Level.LOW), {1: 'x'}[Level.HIGH])
print(Op.READ, [Op.READ], f'{Op.READ}', Op.READ == 'r', Op.READ.upper(), Op('r'), {'r': 1}[Op.READ])
