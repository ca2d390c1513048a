from dataclasses import dataclass, field, InitVar, KW_ONLY
from typing import ClassVar

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)

@dataclass
class Disk:
    made: ClassVar[list] = []
    size: int
    fill: InitVar[int] = 0
    _: KW_ONLY
    label: str
    blocks: list = field(init=False)
    def __post_init__(self, fill):
        self.blocks = [fill] * self.size
        Disk.made.append(self.label)
print(Disk(2, 7, label='a'), Disk.made)
attempt(lambda: Disk(2))
