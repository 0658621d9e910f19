; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -mcpu=x86-64-v3 -S %s | FileCheck %s
; RUN: %opt -passes=lanefold -mtriple=aarch64-linux-gnu -S %s | FileCheck %s

; These are vperm2i128 and vpalignr. Merged, they take four instructions.
; CHECK-LABEL: @shift_across_blocks(
; CHECK-COUNT-2: shufflevector
; CHECK-NEXT: ret
define <8 x i32> @shift_across_blocks(<8 x i32> %a) {
  %high = shufflevector <8 x i32> %a, <8 x i32> zeroinitializer, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 8, i32 8, i32 8, i32 8>
  %r = shufflevector <8 x i32> %a, <8 x i32> %high, <8 x i32> <i32 1, i32 2, i32 3, i32 8, i32 5, i32 6, i32 7, i32 12>
  ret <8 x i32> %r
}

; With no zeros it is one vpermd.
; CHECK-LABEL: @rotate_across_blocks(
; CHECK-NEXT: shufflevector <8 x i32> %a, <8 x i32> poison, <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 0>
define <8 x i32> @rotate_across_blocks(<8 x i32> %a) {
  %swapped = shufflevector <8 x i32> %a, <8 x i32> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %r = shufflevector <8 x i32> %a, <8 x i32> %swapped, <8 x i32> <i32 1, i32 2, i32 3, i32 8, i32 5, i32 6, i32 7, i32 12>
  ret <8 x i32> %r
}

; Bitcasts are free, so losing them is no reason to shuffle smaller pieces.
; CHECK-LABEL: @only_bitcasts_die(
; CHECK: shufflevector <2 x i64>
define <4 x i32> @only_bitcasts_die(<4 x i32> %a) {
  %wide = bitcast <4 x i32> %a to <2 x i64>
  %swapped = shufflevector <2 x i64> %wide, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  %r = bitcast <2 x i64> %swapped to <4 x i32>
  ret <4 x i32> %r
}

; One shift of twice the width would only be split again.
; CHECK-LABEL: @wider_for_nothing(
; CHECK-COUNT-2: ashr <4 x i32>
define <8 x i32> @wider_for_nothing(<4 x i32> %a, <4 x i32> %b) {
  %x = ashr <4 x i32> %a, splat (i32 6)
  %y = ashr <4 x i32> %b, splat (i32 6)
  %r = shufflevector <4 x i32> %x, <4 x i32> %y, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x i32> %r
}
