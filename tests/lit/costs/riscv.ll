; Each correction beside the machine code that it stands for.
; RUN: llc -O3 -mtriple=riscv64 -mattr=+v %s -o - | FileCheck %s
; RUN: %opt -mtriple=riscv64 -mattr=+v -passes='lanefold<only=reverse_twice>' -pass-remarks-analysis=lanefold -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PRICE

; CHECK-LABEL: splat_of_scalar:
; CHECK: vsetivli
; CHECK-NEXT: vadd.vx
; PRICE: shufflevector in splat_of_scalar costs 0 to
define <4 x i32> @splat_of_scalar(<4 x i32> %a, i32 %x) nounwind {
  %v = insertelement <4 x i32> poison, i32 %x, i64 0
  %s = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  %r = add <4 x i32> %a, %s
  ret <4 x i32> %r
}
