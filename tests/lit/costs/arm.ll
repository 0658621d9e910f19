; Each correction beside the machine code that it stands for.
; RUN: llc -O3 -mtriple=armv7a-linux-gnueabihf -mattr=+neon %s -o - | FileCheck %s
; RUN: %opt -mtriple=armv7a-linux-gnueabihf -mattr=+neon -passes='lanefold<only=reverse_twice>' -pass-remarks-analysis=lanefold -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PRICE

; CHECK-LABEL: by_one_lane:
; CHECK-NOT: dup
; CHECK: vmul.i32 {{.*}}[1]
; PRICE: shufflevector in by_one_lane costs 0 to 1
define <4 x i32> @by_one_lane(<4 x i32> %a, <4 x i32> %b) nounwind {
  %s = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>
  %r = mul <4 x i32> %a, %s
  ret <4 x i32> %r
}
