// Preloaded into a program, turns flush-to-zero on before `main`, as a library built with -ffast-math does.
#include <stdio.h>

#include "../support/host.h"

__attribute__((constructor)) static void turn_on(void) { set_float_mode(FLUSH_TO_ZERO); }

__attribute__((destructor)) static void report(void) {
    if (float_mode() == FLUSH_TO_ZERO) fputs("flush-to-zero was on\n", stderr);
}
