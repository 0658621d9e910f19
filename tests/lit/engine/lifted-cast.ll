; A cast that is lifted out of a tree's order stays out. The two rules would otherwise take turns until the budget ends.
; RUN: %opt -mtriple=x86_64 -passes=lanefold -pass-remarks-missed=lanefold -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='may cost {{[0-9][0-9][0-9]}}'
; CHECK: 'order_of_two_registers'

define void @f(<8 x i16> %a, ptr %p) "target-cpu"="x86-64-v3" {
entry:
  br label %loop
loop:
  %wide = load <32 x i8>, ptr %p
  %field = shufflevector <32 x i8> %wide, <32 x i8> poison, <8 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21>
  %x = zext <8 x i8> %field to <8 x i32>
  %y = zext <8 x i16> %a to <8 x i32>
  %r = or <8 x i32> %x, %y
  store <8 x i32> %r, ptr %p
  br label %loop
}
