/* The baseline for the portable path: a scalar bitmask search with mirror symmetry. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t extend(uint32_t free_columns, uint32_t falling, uint32_t rising) {
    if (!free_columns) return 1;
    uint64_t total = 0;
    for (uint32_t safe = free_columns & ~(falling | rising); safe; safe &= safe - 1) {
        uint32_t queen = safe & -safe;
        total += extend(free_columns ^ queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    return total;
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 8;
    uint64_t total = 0;
    for (int column = 0; 2 * column < n; column++) {
        uint32_t queen = 1u << column;
        uint64_t found = extend(((1u << n) - 1) ^ queen, queen << 1, queen >> 1);
        total += 2 * column + 1 == n ? found : 2 * found;
    }
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
