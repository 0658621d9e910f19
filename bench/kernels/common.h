// What all kernels use.

#pragma once

#include <stddef.h>
#include <stdint.h>
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
#define R restrict
#define EACH(i, n) for (size_t i = 0; i < (n); i++)
static inline u8 sat8(int x) { return x < 0 ? 0 : x > 255 ? 255 : x; }
static inline i16 sat16(int x) { return x < -32768 ? -32768 : x > 32767 ? 32767 : x; }
static inline int iabs(int x) { return x < 0 ? -x : x; }
static inline int lo(int a, int b) { return a < b ? a : b; }
static inline int hi(int a, int b) { return a > b ? a : b; }
typedef struct {
  float x, y;
} v2;
typedef struct {
  float x, y, z;
} v3;
typedef struct {
  float x, y, z, w;
} v4;
typedef struct {
  double x, y, z;
} d3;
