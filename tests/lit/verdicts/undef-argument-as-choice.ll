; RUN: %exits 1 lanefold prove --no-cache %s | FileCheck %s
; RUN: lanefold import %s > %t.rules
; RUN: %exits 1 lanefold prove --no-cache %t.rules | FileCheck %s
; RUN: sed "s/(i32 %%x)/(i32 noundef %%x)/" %s > %t.ll
; RUN: lanefold prove --no-cache %t.ll
; CHECK: is wrong: the value can differ from one use to the next
; CHECK-NEXT: with x = undef

; The sum picks the sign of its zero once. An undef %x would pick it at each use.
define float @src(i32 %x) {
  %zero = and i32 %x, 0
  %f = bitcast i32 %zero to float
  %r = fadd nsz float %f, 0.0
  ret float %r
}
define float @tgt(i32 %x) {
  %sign = and i32 %x, -2147483648
  %r = bitcast i32 %sign to float
  ret float %r
}
