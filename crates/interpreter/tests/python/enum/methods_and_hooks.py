from enum import Enum
class Device(Enum):
    DISK = 8, 512
    TTY = 4, 1
    def __init__(self, major, block): self.major, self.block = major, block
    @property
    def is_block(self): return self.block > 1
    def __str__(self): return self.name.lower()
    @classmethod
    def _missing_(cls, value): return cls.TTY
class Part(Enum):
    name = 1
    value = 2
print(Device.DISK, Device.DISK.major, Device.TTY.is_block, Device(0), Device.DISK.value, Part.name, Part.value.name)
match Device.TTY:
    case Device.DISK: print('disk')
    case Device.TTY: print('tty')
