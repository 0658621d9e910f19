; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -mcpu=x86-64-v3 -S %s | FileCheck %s

; The fields stay in the order that shufps leaves them in, through a tree with two roots.
; CHECK-LABEL: @sum_and_difference(
; CHECK: shufflevector <16 x float> %v, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 8, i32 10, i32 4, i32 6, i32 12, i32 14>
; CHECK: <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 4, i32 12, i32 5, i32 13, i32 2, i32 10, i32 3, i32 11, i32 6, i32 14, i32 7, i32 15>
define <16 x float> @sum_and_difference(<16 x float> %v) {
  %even = shufflevector <16 x float> %v, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %odd = shufflevector <16 x float> %v, <16 x float> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %product = fmul <8 x float> %even, %odd
  %sum = fadd <8 x float> %product, %odd
  %ratio = fdiv <8 x float> %even, %product
  %r = shufflevector <8 x float> %sum, <8 x float> %ratio, <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11, i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  ret <16 x float> %r
}

; No one operation can be narrowed alone, since the extensions are shared.
; CHECK-LABEL: @median(
; CHECK-NOT: x i32>
; CHECK: ret <16 x i8>
define <16 x i8> @median(<16 x i8> %a, <16 x i8> %b, <16 x i8> %c) {
  %x = zext <16 x i8> %a to <16 x i32>
  %y = zext <16 x i8> %b to <16 x i32>
  %z = zext <16 x i8> %c to <16 x i32>
  %low = call <16 x i32> @llvm.umin(<16 x i32> %x, <16 x i32> %y)
  %high = call <16 x i32> @llvm.umax(<16 x i32> %x, <16 x i32> %y)
  %middle = call <16 x i32> @llvm.umin(<16 x i32> %high, <16 x i32> %z)
  %wide = call <16 x i32> @llvm.umax(<16 x i32> %low, <16 x i32> %middle)
  %r = trunc <16 x i32> %wide to <16 x i8>
  ret <16 x i8> %r
}

; With no shuffle to cancel, another order only adds some.
; CHECK-LABEL: @nothing_to_gain(
; CHECK-NOT: shufflevector
; CHECK: ret
define <8 x float> @nothing_to_gain(<8 x float> %a, <8 x float> %b) {
  %product = fmul <8 x float> %a, %b
  %r = fadd <8 x float> %product, %b
  ret <8 x float> %r
}
