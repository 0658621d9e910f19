; Under strictfp every lane of a call can raise an exception, read or not.
; RUN: %opt -mtriple=x86_64 -mattr=+sse2 -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @constrained(
; CHECK-NEXT: %v = insertelement <2 x float> %a, float %x, i32 1
; CHECK-NEXT: %r = call <2 x float> @llvm.experimental.constrained.fdiv.v2f32(<2 x float> %a, <2 x float> %v,
define float @constrained(<2 x float> %a, float %x) strictfp {
  %v = insertelement <2 x float> %a, float %x, i32 1
  %r = call <2 x float> @llvm.experimental.constrained.fdiv(<2 x float> %a, <2 x float> %v, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %e = extractelement <2 x float> %r, i32 0
  ret float %e
}

; CHECK-LABEL: @target_call(
; CHECK-NEXT: %v = insertelement <4 x float> %a, float %x, i32 1
; CHECK-NEXT: %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %a, <4 x float> %v)
define float @target_call(<4 x float> %a, float %x) strictfp {
  %v = insertelement <4 x float> %a, float %x, i32 1
  %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %a, <4 x float> %v) strictfp
  %e = extractelement <4 x float> %r, i32 0
  ret float %e
}

; Moving lanes raises none.
; CHECK-LABEL: @moves(
; CHECK-NEXT: ret float %x
define float @moves(<4 x float> %a, float %x) strictfp {
  %v = insertelement <4 x float> %a, float %x, i32 1
  %e = extractelement <4 x float> %v, i32 1
  ret float %e
}
