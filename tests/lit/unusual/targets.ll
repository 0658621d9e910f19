; Fixed vectors fold and scalable ones keep their meaning, whether or not the target has them.
; RUN: for target in unknown x86_64 aarch64 aarch64_be amdgcn riscv64 powerpc64 wasm32; do \
; RUN:   %opt -mtriple=$target -passes=lanefold -S %s | FileCheck %s || exit 1; done

; CHECK-LABEL: @fixed(
; CHECK-NEXT: ret <4 x i32> %a
define <4 x i32> @fixed(<4 x i32> %a) {
  %x = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %y = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 3, i32 0, i32 1, i32 2>
  ret <4 x i32> %y
}

; Lane 5 exists if vscale is 2 or more.
; CHECK-LABEL: @past_the_minimum(
; CHECK-NOT: poison
; CHECK: ret i32
define i32 @past_the_minimum(<vscale x 4 x i32> %a, i32 %x) {
  %v = insertelement <vscale x 4 x i32> %a, i32 %x, i32 6
  %e = extractelement <vscale x 4 x i32> %v, i32 5
  ret i32 %e
}

; CHECK-LABEL: @last_lane(
; CHECK: @llvm.vector.reverse
define i32 @last_lane(<vscale x 4 x i32> %a) {
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %a)
  %e = extractelement <vscale x 4 x i32> %r, i32 0
  ret i32 %e
}

; Weighing these asks the target for the cost of types that it may not have.
; CHECK-LABEL: @splats(
; CHECK: ret <vscale x 3 x i1>
define <vscale x 3 x i1> @splats(<vscale x 3 x i64> %a, <vscale x 3 x i64> %b) {
  %x = shufflevector <vscale x 3 x i64> %a, <vscale x 3 x i64> poison, <vscale x 3 x i32> zeroinitializer
  %y = shufflevector <vscale x 3 x i64> %b, <vscale x 3 x i64> poison, <vscale x 3 x i32> zeroinitializer
  %s = mul <vscale x 3 x i64> %x, %y
  %p = call <vscale x 3 x i64> @llvm.vector.reverse(<vscale x 3 x i64> %s)
  %q = call <vscale x 3 x i64> @llvm.vector.reverse(<vscale x 3 x i64> %b)
  %c = icmp ult <vscale x 3 x i64> %p, %q
  ret <vscale x 3 x i1> %c
}
