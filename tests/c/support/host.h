// What a host brings: a job system, an allocator and a floating-point mode.
#ifndef HOST_H
#define HOST_H

#include "wits.h"

#ifdef __cplusplus
extern "C" {
#endif

// A job system that starts a thread for each task, in the mode of its caller. `user` points to a count of its tasks.
void run_on_new_threads(void *user, uint32_t count, WitsTaskFn task, void *task_data);

typedef struct Heap {
    uint64_t allocations;
    uint64_t live_bytes;
    // Larger requests are refused, unless this is 0.
    uint64_t largest_allowed;
} Heap;

// An allocator that counts into `heap`, and aborts if memory is freed with another size than it was allocated with.
WitsAllocatorDef counting_allocator(Heap *heap);

// This thread's control bits, without the flags that only record what has happened.
uint64_t float_mode(void);
void set_float_mode(uint64_t mode);
extern const uint64_t STANDARD_MODE, FLUSH_TO_ZERO, ROUND_UP;
// Flush-to-zero, with traps on invalid operations, division by zero and overflow where the processor has them.
extern const uint64_t TRAPPING;

#ifdef __cplusplus
}
#endif

#endif
