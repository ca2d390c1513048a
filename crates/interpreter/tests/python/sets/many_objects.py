class Plain: pass
class Same:
    __hash__ = object.__hash__
    def __eq__(self, other): return True
objects = [Plain() for _ in range(300)] + [Same(), Same()]
members = set(objects + objects)
print(len(members), all(item in members for item in objects), Plain() in members, Same() in members)
