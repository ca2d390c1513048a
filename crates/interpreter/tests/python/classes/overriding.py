class Animal:
    def speak(self): return f'{self.name()} speaks'
    def name(self): return 'animal'
class Dog(Animal):
    def name(self): return 'dog'
print(Dog().speak(), Animal.name(Dog()), isinstance(Dog(), Animal), isinstance(Animal(), (int, Dog)), issubclass(Dog, object), Dog.__bases__)
