// Runs two builds of each kernel on the same data. kernels.py appends the calls and the table of kernels.
// With a C library it prints each name, whether the builds agree, and the ratio of their best times. Without one, as
// under qemu, it exits with the number of the first kernel that differs.

#include "common.h"

enum { Count = 1021, Bytes = 40000, Slots = 7, ResultSlot = Slots - 1 };
enum Content { Noise, Indices, Floats, Doubles };

// A structure holds floats, or doubles if it is so aligned.
#define CONTENT(T)                                                                                                     \
  _Generic((T){0},                                                                                                     \
      char: Noise,                                                                                                     \
      u8: Noise,                                                                                                       \
      i8: Noise,                                                                                                       \
      u16: Noise,                                                                                                      \
      i16: Noise,                                                                                                      \
      u32: Indices,                                                                                                    \
      i32: Indices,                                                                                                    \
      u64: Noise,                                                                                                      \
      i64: Noise,                                                                                                      \
      default: _Alignof(T) == 8 ? Doubles : Floats)

struct Kernel {
  const char *Name;
  void (*Call[2])(void);
  enum Content Contents[Slots];
};
extern const struct Kernel Kernels[];

static _Alignas(64) union {
  u8 Byte[Bytes];
  u32 Word[Bytes / 4];
  float Float[Bytes / 4];
  double Double[Bytes / 8];
} Data[Slots];

static void fill(const struct Kernel *Kernel) {
  u64 State = 1;
  EACH (Slot, Slots) {
    enum Content Kind = Kernel->Contents[Slot];
    EACH (At, Kind == Doubles ? Bytes / 8 : Bytes / 4) {
      State = State * 6364136223846793005 + 1442695040888963407;
      u32 Random = State >> 32;
      if (Kind == Doubles)
        Data[Slot].Double[At] = 1 + Random % 1000 / 500.0;
      else if (Kind == Floats)
        Data[Slot].Float[At] = 1 + Random % 1000 / 500.0;
      else
        Data[Slot].Word[At] = Kind == Indices ? Random % 1000 : Random;
    }
  }
}

static u64 outcome(const struct Kernel *Kernel, int Build) {
  fill(Kernel);
  Kernel->Call[Build]();
  u64 Hash = 0;
  EACH (Slot, Slots)
    EACH (At, Bytes / 4)
      Hash = (Hash ^ Hash >> 32 ^ Data[Slot].Word[At]) * 0x9e3779b97f4a7c15;
  return Hash;
}

static int agrees(const struct Kernel *Kernel) { return outcome(Kernel, 0) == outcome(Kernel, 1); }

#if __STDC_HOSTED__
#include <stdio.h>

static u64 cycles(void (*Call)(void), u64 Calls) {
  u64 Start = __builtin_readcyclecounter();
  EACH (Done, Calls)
    Call();
  return __builtin_readcyclecounter() - Start;
}

int main(void) {
  enum { FlushDenormals = 0x9fc0, CyclesPerRound = 150000, Rounds = 300 };
  // Kernels that work in place drift into denormals, which would be timed instead.
  __builtin_ia32_ldmxcsr(FlushDenormals);
  for (const struct Kernel *Kernel = Kernels; Kernel->Name; ++Kernel) {
    int Same = agrees(Kernel);
    u64 Calls = 20 + CyclesPerRound * 100 / cycles(Kernel->Call[0], 100), Best[2] = {-1, -1};
    EACH (Round, 2 * Rounds) {
      u64 Taken = cycles(Kernel->Call[Round % 2], Calls);
      Best[Round % 2] = Taken < Best[Round % 2] ? Taken : Best[Round % 2];
    }
    printf("%s %d %f\n", Kernel->Name, Same, (double)Best[1] / Best[0]);
  }
}
#else
void *memcpy(void *To, const void *From, size_t Size) {
  EACH (At, Size)
    ((u8 *)To)[At] = ((const u8 *)From)[At];
  return To;
}

void *memset(void *To, int Byte, size_t Size) {
  EACH (At, Size)
    ((u8 *)To)[At] = Byte;
  return To;
}

void _start(void) {
  const struct Kernel *Kernel = Kernels;
  while (Kernel->Name && agrees(Kernel))
    ++Kernel;
  register long Status __asm__("x0") = Kernel->Name ? Kernel - Kernels + 1 : 0;
  __asm__ volatile("mov x8, 93; svc 0" : : "r"(Status));
}
#endif
