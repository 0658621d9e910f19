; RUN: %opt -passes=lanefold -mtriple=aarch64-linux-gnu -S %s | FileCheck %s

; A scalar may take more instructions, if they cost less.
; CHECK-LABEL: @first_lane(
; CHECK-NEXT: %[[A:.*]] = extractelement <4 x float> %a, i{{32|64}} 0
; CHECK-NEXT: %[[B:.*]] = extractelement <4 x float> %b, i{{32|64}} 0
; CHECK-NEXT: %r = fcmp ueq float %[[A]], %[[B]]
define i1 @first_lane(<4 x float> %a, <4 x float> %b) {
  %all = fcmp ueq <4 x float> %a, %b
  %r = extractelement <4 x i1> %all, i32 0
  ret i1 %r
}

; CHECK-LABEL: @wide_lanes(
; CHECK-NEXT: %[[SUM:.*]] = call i128 @llvm.vector.reduce.add.v4i128(<4 x i128> %v)
; CHECK-NEXT: %r = trunc i128 %[[SUM]] to i64
define i64 @wide_lanes(<4 x i128> %v) {
  %low = trunc <4 x i128> %v to <4 x i64>
  %r = call i64 @llvm.vector.reduce.add(<4 x i64> %low)
  ret i64 %r
}
