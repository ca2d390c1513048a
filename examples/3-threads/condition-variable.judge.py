# tessera: spurious
