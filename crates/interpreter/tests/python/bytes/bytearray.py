import copy
from collections import abc


def attempt(action):
    try:
        print(repr(action()))
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        print(repr(error))


for arguments in ((), (2,), (b"it's",), ('é', 'utf-8'), ([1, 255],), (iter([65]),), (bytearray(b'x'),), ('a',), ([256],), (-1,), (1.5,), (['a'],)):
    attempt(lambda: bytearray(*arguments))

data = alias = bytearray(b'hello world')
data[0] = 72
data[6:] = b'there!'
data[::5] = [1, 2, 3]
del data[1]
data += b'?'
data.append(33)
data.extend(data[:2])
data.insert(0, 62)
print(data.pop(), data.pop(0), data.remove(108), alias, data is alias, len(data), list(data[-2:]), list(reversed(data[:2])))
data.reverse()
data *= 2
del data[3:]
print(data, f'{data}', str(data, 'ascii'), bytes(data), data.hex(), bool(data), bool(bytearray()))

text = bytearray(b' a,b ')
for action in (
    lambda: (text.strip(), text.split(b','), text.partition(bytearray(b',')), text.upper(), text.decode(), text.find(98)),
    lambda: (text.join([b'1', text]), b'-'.join([text, b'x']), b'a,b'.split(bytearray(b',')), b' a'.startswith(text[:2])),
    lambda: (text + b'!', b'!' + text, text * 2, 2 * text[:1], bytearray(b'%d') % 1, b'%s' % text, b'%c' % text[:1]),
    lambda: (text == b' a,b ', b' a,b ' == text, text != text, text < b'b', b'b' <= text, text == ' a,b ', text == list(text)),
    lambda: (97 in text, b'a,' in text, text[1:2] in b'abc', int(bytearray(b'12')), float(bytearray(b'1.5')), ord(text[1:2])),
    lambda: (bytearray.fromhex('41 42'), int.from_bytes(text[:2], 'big'), text.translate(bytearray.maketrans(b'a', text[:1]))),
    lambda: (isinstance(text, bytes), isinstance(text, abc.MutableSequence), isinstance(text, abc.Hashable), type(text)),
    lambda: text[9], lambda: text['a'], lambda: text + 'a', lambda: 'a' + text, lambda: hash(text), lambda: text < 'a',
    lambda: text.append(256), lambda: text.extend(1), lambda: text.remove(0), lambda: bytearray().pop(), lambda: text.pop(9),
    lambda: text.__setitem__(0, b'a'), lambda: text.__setitem__(slice(0, 1), 1), lambda: text.__setitem__(slice(0, 4, 2), b'a'),
    lambda: setattr(text, 'extra', 1), lambda: ''.join([text]),
):
    attempt(action)


class Packet(bytearray):
    def __init__(self, kind):
        super().__init__([kind])
        self.kind = kind


packet = Packet(7)
copies = [text.copy(), copy.copy(text), copy.deepcopy([text])[0]]
text.clear()
print(packet, packet.kind, packet + b'x', copies, text)
match packet:
    case [_]:
        print('a sequence')
    case bytearray(whole):
        print(whole)
