; Where the vector unit is not IEEE, no floating-point work crosses between it and the scalar unit.
; RUN: %opt -passes=lanefold -S %s -mtriple=armv7a-linux-gnueabihf -mattr=+neon | FileCheck %s --check-prefixes=CHECK,APART
; RUN: %opt -passes=lanefold -S %s -mtriple=thumbv7-apple-ios -mattr=+neon | FileCheck %s --check-prefixes=CHECK,APART
; RUN: %opt -passes=lanefold -S %s -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve.fp | FileCheck %s --check-prefixes=CHECK,APART
; RUN: %opt -passes=lanefold -S %s -mtriple=powerpc64-linux-gnu -mcpu=970 | FileCheck %s --check-prefixes=CHECK,APART
; RUN: %opt -passes=lanefold -S %s -mtriple=aarch64-linux-gnu | FileCheck %s --check-prefixes=CHECK,IEEE

; CHECK-LABEL: @to_vector(
; APART-COUNT-2: fmul float
; IEEE: fmul <2 x float>
define <2 x float> @to_vector(<2 x float> %a, <2 x float> %b) {
  %a0 = extractelement <2 x float> %a, i32 0
  %a1 = extractelement <2 x float> %a, i32 1
  %b0 = extractelement <2 x float> %b, i32 0
  %b1 = extractelement <2 x float> %b, i32 1
  %x = fmul float %a0, %b0
  %y = fmul float %a1, %b1
  %v = insertelement <2 x float> poison, float %x, i32 0
  %r = insertelement <2 x float> %v, float %y, i32 1
  ret <2 x float> %r
}

; CHECK-LABEL: @to_scalar(
; APART: fmul <4 x float>
; IEEE: fmul float
define float @to_scalar(<4 x float> %a, float %x) {
  %v = insertelement <4 x float> %a, float %x, i32 1
  %m = fmul <4 x float> %v, splat (float 3.0)
  %r = extractelement <4 x float> %m, i32 1
  ret float %r
}

; CHECK-LABEL: @flushes_anyway(
; CHECK: fmul float
define float @flushes_anyway(<4 x float> %a, float %x) "denormal-fp-math"="preserve-sign" {
  %v = insertelement <4 x float> %a, float %x, i32 1
  %m = fmul <4 x float> %v, splat (float 3.0)
  %r = extractelement <4 x float> %m, i32 1
  ret float %r
}
