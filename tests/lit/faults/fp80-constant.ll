; APFloat would make a NaN of the unnormal number in lane 0.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s --implicit-check-not=0xK7FFF
; CHECK-LABEL: @fp80(
; CHECK: i16 6, i16 7, i16 8, i16 9, i16 10
target triple = "x86_64-unknown-linux-gnu"
define <2 x x86_fp80> @fp80(<2 x x86_fp80> %a) {
  %b = bitcast <2 x x86_fp80> %a to <10 x i16>
  %s = shufflevector <10 x i16> %b, <10 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8, i16 9, i16 10>, <10 x i32> <i32 15, i32 16, i32 17, i32 18, i32 19, i32 0, i32 1, i32 2, i32 3, i32 4>
  %c = bitcast <10 x i16> %s to <2 x x86_fp80>
  ret <2 x x86_fp80> %c
}

; CHECK-LABEL: @folded(
; CHECK-NEXT: %r = bitcast <5 x i16>
define <1 x x86_fp80> @folded() {
  %r = bitcast <5 x i16> <i16 6, i16 7, i16 8, i16 9, i16 10> to <1 x x86_fp80>
  ret <1 x x86_fp80> %r
}
