; RUN: %opt -passes=lanefold -mtriple=aarch64 -S %s | FileCheck %s

; The last select reads fewer lanes of %wide once its condition is a constant.
; CHECK-LABEL: @f(
; CHECK-NEXT: ret <4 x i16> <i16 5, i16 -1, i16 -1, i16 5>
define <4 x i16> @f(<4 x i1> %x) {
  %c = call <4 x i1> @llvm.vector.reverse(<4 x i1> <i1 false, i1 true, i1 true, i1 false>)
  %back = call <4 x i1> @llvm.vector.reverse(<4 x i1> %c)
  %again = shufflevector <4 x i1> %back, <4 x i1> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %either = select <4 x i1> %again, <4 x i1> %again, <4 x i1> %x
  %wide = sext <4 x i1> %either to <4 x i16>
  %r = select <4 x i1> %c, <4 x i16> %wide, <4 x i16> splat (i16 5)
  ret <4 x i16> %r
}
