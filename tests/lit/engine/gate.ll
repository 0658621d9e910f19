; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -mcpu=x86-64-v3 -S %s | FileCheck %s
; RUN: %opt -passes=lanefold -mtriple=riscv64-linux-gnu -S %s | FileCheck %s

; Both shuffles live on, so moving them would only add one.
; CHECK-LABEL: @shared_operands(
; CHECK: %r = add <4 x i32> %x, %y
define <4 x i32> @shared_operands(<4 x i32> %a, <4 x i32> %b, ptr %p) {
  %x = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %y = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  store volatile <4 x i32> %x, ptr %p
  store volatile <4 x i32> %y, ptr %p
  %r = add <4 x i32> %x, %y
  ret <4 x i32> %r
}

; CHECK-LABEL: @stays_out_of_the_loop(
; CHECK: loop:
; CHECK-NEXT: %r = add <4 x i32> %x, %y
; CHECK-NEXT: store
define void @stays_out_of_the_loop(<4 x i32> %a, <4 x i32> %b, ptr %p) {
entry:
  %x = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %y = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  br label %loop
loop:
  %r = add <4 x i32> %x, %y
  store volatile <4 x i32> %r, ptr %p
  br label %loop
}

; A trial that fails leaves the instructions as they were.
; CHECK-LABEL: @failed_trial(
; CHECK-NEXT: %s = mul <4 x i32> %a, %b
; CHECK-NEXT: %r = shufflevector <4 x i32> %s, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
; CHECK-NEXT: ret
define <4 x i32> @failed_trial(<4 x i32> %a, <4 x i32> %b) {
  %s = mul <4 x i32> %a, %b
  %r = shufflevector <4 x i32> %s, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  ret <4 x i32> %r
}
