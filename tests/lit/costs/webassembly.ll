; Each correction beside the machine code that it stands for.
; RUN: llc -O3 -mtriple=wasm32 -mattr=+simd128 %s -o - | FileCheck %s
; RUN: %opt -mtriple=wasm32 -mattr=+simd128 -passes='lanefold<only=reverse_twice>' -pass-remarks-analysis=lanefold -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PRICE

; CHECK-LABEL: splat_of_load:
; CHECK: v128.load32_splat
; CHECK-NEXT: {{# fallthrough|end_function}}
; PRICE: shufflevector in splat_of_load costs 0 to 0
define <4 x i32> @splat_of_load(ptr %p) nounwind {
  %x = load i32, ptr %p
  %v = insertelement <4 x i32> poison, i32 %x, i64 0
  %r = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  ret <4 x i32> %r
}

; CHECK-LABEL: splat_of_scalar:
; CHECK: i32x4.splat
; CHECK-NEXT: i32x4.add
; PRICE: shufflevector in splat_of_scalar costs 0 to 0
define <4 x i32> @splat_of_scalar(<4 x i32> %a, i32 %x) nounwind {
  %v = insertelement <4 x i32> poison, i32 %x, i64 0
  %s = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  %r = add <4 x i32> %a, %s
  ret <4 x i32> %r
}
