__lacks__ = 'futures'
