import logging
import sys


class Keeping(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.kept = []

    def emit(self, record):
        self.kept.append((record.name, record.levelno, self.format(record)))


class Loud(logging.Formatter):
    def format(self, record):
        return super().format(record).upper()


leaf, top = logging.getLogger('app.db.pool'), logging.getLogger('app')
print(leaf.parent, top.parent, top.getChild('db.pool') is leaf, leaf.hasHandlers())
console, keeping = logging.StreamHandler(sys.stdout), Keeping()
console.setFormatter(Loud('%(name)s: %(message)s'))
top.addHandler(console)
top.addHandler(console)
logging.getLogger().addHandler(keeping)
top.setLevel(logging.DEBUG)
leaf.debug('one')
leaf.error('two %r', 'x')
console.addFilter(logging.Filter('app.db'))
leaf.addFilter(lambda record: 'secret' not in record.getMessage())
top.warning('three')
leaf.warning('secret')
top.propagate = False
leaf.critical('four')
top.removeHandler(console)
top.addHandler(logging.NullHandler())
leaf.critical('five')
print(keeping.kept, leaf.getEffectiveLevel(), leaf.isEnabledFor(5), keeping)
