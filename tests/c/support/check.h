// A small test harness. Each test runs in a process of its own, so it starts with an untouched library.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wits.h"

#ifdef __cplusplus
extern "C" {
#endif

void add_test(const char *name, void (*test)(void));
void check(int holds, const char *what, const char *file, int line);
void check_failure(WitsStatus got, WitsStatus wanted, const char *words, const char *what, const char *file, int line);

// The bytes of the file that an environment variable names, with a zero after them. Free them.
char *read_named_file(const char *variable, uint64_t *size);

#ifdef __cplusplus
}
#endif

#define TEST(name)                                                                                     \
    static void name(void);                                                                            \
    __attribute__((constructor)) static void add_##name(void) { add_test(__FILE__ ": " #name, name); } \
    static void name(void)

#define CHECK(condition) check((condition) ? 1 : 0, #condition, __FILE__, __LINE__)
#define NEAR(a, b, margin) CHECK(fabs((double)(a) - (double)(b)) <= (margin))
#define OK(call) CHECK((call) == WITS_OK)
// The call must give that status, and a message that holds those words.
#define FAILS(call, status, words) check_failure(call, status, words, #call, __FILE__, __LINE__)

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
// The pointer, count and stride of an array.
#define ALL(array) (array), COUNT(array), sizeof *(array)
// The pointer and size of a struct.
#define SIZED(value) &(value), sizeof(value)

#endif
