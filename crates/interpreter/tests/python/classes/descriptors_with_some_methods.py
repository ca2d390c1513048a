class Positive:
    def __set_name__(self, owner, name):
        self.name = name

    def __set__(self, instance, value):
        if value <= 0:
            raise ValueError(self.name)
        instance.__dict__[self.name] = value


class Undeletable:
    def __delete__(self, instance):
        print('delete')


class Readable(Undeletable):
    def __get__(self, instance, owner):
        return 'got'


class Answering(type):
    def __get__(cls, instance, owner):
        return 'a class can be a descriptor'


class Account:
    balance, mark, label = Positive(), Undeletable(), Readable()
    inner = Answering('Inner', (), {})


account = Account()
print(type(account.balance).__name__, type(account.mark).__name__, account.inner)
account.balance = 5
account.balance += 1
vars(account).update(mark=1, label=2)
print(account.balance, account.mark, account.label, type(Account.balance).__name__)
del account.mark
for attempt in (lambda: setattr(account, 'balance', 0), lambda: delattr(account, 'balance'), lambda: setattr(account, 'mark', 3)):
    try:
        attempt()
    except (AttributeError, ValueError) as error:
        print(repr(error))


class Meta(type):
    size = Positive()


class Sized(metaclass=Meta):
    size = 3


print(Sized.size)


class Picky:
    def __set_name__(self, owner, name):
        raise KeyError(name)


try:
    class Owner:
        part = Picky()
except RuntimeError as error:
    print(error, repr(error.__cause__))
