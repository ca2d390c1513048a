import logging
import sys
import threading

logging.getLogger('early').warning('with no handler')
logging.info('hidden')
logging.warning('%s and %d', 'text', 2)
logging.basicConfig(level=logging.DEBUG)
logging.debug('still hidden')
logging.basicConfig(level='INFO', force=True, stream=sys.stdout,
                    format='[%(levelname)-8s] (%(threadName)-10s) %(funcName)s:%(lineno)d %(message)s')


def work():
    logging.info('%(key)s', {'key': 'mapped'})
    logging.log(25, '100%')


thread = threading.Thread(target=work, name='worker')
thread.start()
thread.join()
logging.addLevelName(25, 'NOTICE')
logging.basicConfig(format='{levelname:>8} {name} {user} {message}', style='{', force=True)
logging.log(25, [1], extra={'user': 'ann'})
logging.disable(logging.ERROR)
logging.error('hidden')
logging.critical('shown', extra={'user': 'bob'})
print(logging.getLevelName(25), logging.getLevelName('INFO'), logging.getLevelName(7), logging.root)
for action in (lambda: logging.root.setLevel('LOUD'), lambda: logging.Formatter('plain'), lambda: logging.log('INFO', ''),
               lambda: logging.critical('', extra={'name': 1}), lambda: logging.basicConfig(force=True, colour=1)):
    try:
        action()
    except (KeyError, TypeError, ValueError) as error:
        print(repr(error))
