#include <stdint.h>

static uint32_t nextRandom(void) {
  static uint64_t State = 1;
  State = State * 6364136223846793005u + 1442695040888963407u;
  return State >> 32;
}
