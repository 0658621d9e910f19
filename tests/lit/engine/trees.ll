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

; The sum is deeper than ValueTracking looks, and has both signs under its shift.
; CHECK-LABEL: @deep_sum(
; CHECK-NOT: x i32>
; CHECK: ret <16 x i8>
define <16 x i8> @deep_sum(<16 x i8> %a, <16 x i8> %b) {
  %x = zext <16 x i8> %a to <16 x i32>
  %y = zext <16 x i8> %b to <16 x i32>
  %s1 = sub <16 x i32> %x, %y
  %s2 = shl <16 x i32> %s1, splat (i32 2)
  %s3 = add <16 x i32> %s2, %x
  %s4 = mul <16 x i32> %s3, splat (i32 5)
  %s5 = sub <16 x i32> %s4, %y
  %s6 = add <16 x i32> %s5, %s1
  %s7 = add <16 x i32> %s6, splat (i32 16)
  %s8 = ashr <16 x i32> %s7, splat (i32 5)
  %low = call <16 x i32> @llvm.smax(<16 x i32> %s8, <16 x i32> zeroinitializer)
  %high = call <16 x i32> @llvm.umin(<16 x i32> %low, <16 x i32> splat (i32 255))
  %r = trunc <16 x i32> %high to <16 x i8>
  ret <16 x i8> %r
}

; 255 * 129 is past the greatest i16.
; CHECK-LABEL: @just_too_wide(
; CHECK: ashr <16 x i32>
define <16 x i8> @just_too_wide(<16 x i8> %a, <16 x i8> %b) {
  %x = zext <16 x i8> %a to <16 x i32>
  %y = zext <16 x i8> %b to <16 x i32>
  %difference = sub <16 x i32> %x, %y
  %scaled = mul <16 x i32> %difference, splat (i32 129)
  %shifted = ashr <16 x i32> %scaled, splat (i32 10)
  %low = call <16 x i32> @llvm.smax(<16 x i32> %shifted, <16 x i32> zeroinitializer)
  %r = trunc <16 x i32> %low to <16 x i8>
  ret <16 x i8> %r
}

; CHECK-LABEL: @four_fields_alike(
; CHECK-NEXT: = mul <16 x i32> %v, <i32 3, i32 5, i32 7, i32 9, i32 3,
; CHECK-NEXT: ret
define <16 x i32> @four_fields_alike(<16 x i32> %v) {
  %a = shufflevector <16 x i32> %v, <16 x i32> poison, <4 x i32> <i32 0, i32 4, i32 8, i32 12>
  %b = shufflevector <16 x i32> %v, <16 x i32> poison, <4 x i32> <i32 1, i32 5, i32 9, i32 13>
  %c = shufflevector <16 x i32> %v, <16 x i32> poison, <4 x i32> <i32 2, i32 6, i32 10, i32 14>
  %d = shufflevector <16 x i32> %v, <16 x i32> poison, <4 x i32> <i32 3, i32 7, i32 11, i32 15>
  %w = mul <4 x i32> %a, splat (i32 3)
  %x = mul <4 x i32> %b, splat (i32 5)
  %y = mul <4 x i32> %c, splat (i32 7)
  %z = mul <4 x i32> %d, splat (i32 9)
  %low = shufflevector <4 x i32> %w, <4 x i32> %x, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %high = shufflevector <4 x i32> %y, <4 x i32> %z, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %r = shufflevector <8 x i32> %low, <8 x i32> %high, <16 x i32> <i32 0, i32 4, i32 8, i32 12, i32 1, i32 5, i32 9, i32 13, i32 2, i32 6, i32 10, i32 14, i32 3, i32 7, i32 11, i32 15>
  ret <16 x i32> %r
}
