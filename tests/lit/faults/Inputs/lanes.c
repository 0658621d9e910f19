// Lane work of the kinds that the shipped rules rewrite. With -DRUN it is an
// Arm program that needs no library, and writes every result to its output.

#ifndef MODE
#define MODE
#endif

#define SHUFFLE __builtin_shufflevector
#define KERNEL(NAME, V, BODY)                                                  \
  __attribute__((noinline)) void NAME##_##V(void *To, const void *From) MODE { \
    V A = ((const V *)From)[0], B = ((const V *)From)[1],                      \
      C = ((const V *)From)[2];                                                \
    *(V *)To = BODY;                                                           \
  }

typedef unsigned char U8 __attribute__((vector_size(16)));
typedef unsigned short U16 __attribute__((vector_size(8)));
typedef unsigned U32 __attribute__((vector_size(16)));
typedef unsigned long long U64 __attribute__((vector_size(32)));
typedef float F32 __attribute__((vector_size(16)));
typedef double F64 __attribute__((vector_size(32)));

#define REVERSE(X) SHUFFLE(X, X, 3, 2, 1, 0)
#define FOUR_LANES(DO, V)                                                      \
  DO(merged, V, SHUFFLE(REVERSE(A), SHUFFLE(B, A, 1, 4, 3, 6), 3, 0, 4, 6))    \
  DO(sunk, V, REVERSE(REVERSE(A) + REVERSE(B)) * C)                            \
  DO(scaled, V, ((V){A[0] * B[0], A[1] * B[0], A[2] * B[0], A[3] * B[0]}))     \
  DO(one_lane, V, ((V){(A + B)[2], C[1], C[2], C[3]}))                         \
  DO(chosen, V,                                                                \
     ((V){A[0] < B[0] ? A[0] : C[0], A[1] < B[1] ? A[1] : C[1], A[3], A[2]}))
#define AT(I) A[K[I]]
#define FOUR(I) AT(I), AT(I + 1), AT(I + 2), AT(I + 3)
// clang-format off
#define KERNELS(DO)                                                            \
  FOUR_LANES(DO, U16)                                                          \
  FOUR_LANES(DO, U32)                                                          \
  FOUR_LANES(DO, U64) FOUR_LANES(DO, F32) FOUR_LANES(DO, F64)                  \
      DO(looked_up, U8, ({                                                     \
           U8 K = B & 15;                                                      \
           (U8){FOUR(0), FOUR(4), FOUR(8), FOUR(12)};                          \
         })) DO(looked_up, F32, ({                                             \
                  U32 K = (U32)B & 3;                                          \
                  (F32){FOUR(0)};                                              \
                }))                                                            \
          DO(through_bitcast, U32,                                             \
             REVERSE((U32)SHUFFLE((U8)A, (U8)B, 4, 5, 6, 7, 0, 1, 2, 3, 16,    \
                                  17, 18, 19, 15, 14, 13, 12)))                \
              DO(reduced, U32, ({                                              \
                   U32 H = A + SHUFFLE(A, A, 2, 3, -1, -1);                    \
                   B + (H + SHUFFLE(H, H, 1, -1, -1, -1))[0];                  \
                 }))
// clang-format on

KERNELS(KERNEL)

#ifdef RUN
#ifdef __aarch64__
#define REGISTER(N) "x" #N
#define NUMBER "x8"
enum { Write = 64, Exit = 93 };
#else
#define REGISTER(N) "r" #N
#define NUMBER "r7"
enum { Write = 4, Exit = 1 };
#endif

static void call(long Which, long First, const void *Second, long Third) {
  register long R0 __asm__(REGISTER(0)) = First;
  register const void *R1 __asm__(REGISTER(1)) = Second;
  register long R2 __asm__(REGISTER(2)) = Third;
  register long Number __asm__(NUMBER) = Which;
  __asm__ volatile("svc 0"
                   : "+r"(R0)
                   : "r"(R1), "r"(R2), "r"(Number)
                   : "memory");
}

_Alignas(32) static unsigned Input[24], Output[8];

void _start(void) {
  // Finite floats of either width, and then denormals.
  for (unsigned Round = 0, Seed = 1; Round < 8; ++Round) {
    for (int Word = 0; Word < 24; ++Word)
      Input[Word] =
          (Seed = Seed * 69069 + 1) >> (Round < 4 || Word / 4 == 1 ? 2 : 10);
#define SHOW(NAME, V, BODY)                                                    \
  NAME##_##V(Output, Input);                                                   \
  call(Write, 1, Output, sizeof(V));
    KERNELS(SHOW)
  }
  call(Exit, 0, 0, 0);
}
#endif
