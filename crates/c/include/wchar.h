#include <stdio.h>
#include <stdint.h>
typedef unsigned wint_t;
