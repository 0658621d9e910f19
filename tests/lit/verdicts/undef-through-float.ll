; RUN: lanefold prove --no-cache %s | FileCheck %s
; CHECK: proved 1 pair

; Lanes 1 and 3 come from two uses of %u, which may be undef. The search for
; what the pattern's uses see has to look through floating point.
define <4 x float> @src(<4 x i1> %c, <1 x i1> %u, <4 x i1> %x) {
  %splat = shufflevector <1 x i1> %u, <1 x i1> poison, <4 x i32> <i32 poison, i32 0, i32 0, i32 0>
  %some = select <4 x i1> %c, <4 x i1> %x, <4 x i1> %splat
  %other = shufflevector <1 x i1> %u, <1 x i1> poison, <4 x i32> <i32 poison, i32 0, i32 0, i32 0>
  %both = select <4 x i1> <i1 true, i1 true, i1 poison, i1 false>, <4 x i1> %some, <4 x i1> %other
  %r = uitofp <4 x i1> %both to <4 x float>
  ret <4 x float> %r
}
define <4 x float> @tgt(<4 x i1> %c, <1 x i1> %u, <4 x i1> %x) {
  %splat = shufflevector <1 x i1> %u, <1 x i1> poison, <4 x i32> <i32 poison, i32 0, i32 0, i32 0>
  %some = select <4 x i1> %c, <4 x i1> %x, <4 x i1> %splat
  %other = shufflevector <1 x i1> %u, <1 x i1> poison, <4 x i32> <i32 0, i32 poison, i32 poison, i32 poison>
  %both = shufflevector <4 x i1> %some, <4 x i1> %other, <4 x i32> <i32 0, i32 1, i32 poison, i32 4>
  %r = uitofp <4 x i1> %both to <4 x float>
  ret <4 x float> %r
}

