; The call is opaque for its nsz, so the transaction does not see it die. With
; assertions, the pass checks that %x has still given up its use by %v.
; RUN: %opt -passes=lanefold -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK-NEXT: sitofp
; CHECK-NEXT: insertelement
; CHECK-NEXT: ret
define <4 x double> @f(i1 %c, <4 x double> %b, <4 x double> %factor) {
  %x = sitofp i1 %c to double
  %v = insertelement <4 x double> zeroinitializer, double %x, i64 0
  %w = insertelement <4 x double> %v, double 0.0, i64 1
  %blend = call nsz <4 x double> @llvm.x86.avx.blendv.pd.256(<4 x double> %v, <4 x double> %b, <4 x double> %factor)
  %unread = shufflevector <4 x double> splat (double 2.0), <4 x double> %blend, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %two = extractelement <4 x double> %unread, i64 0
  %r = insertelement <4 x double> %w, double %two, i64 2
  ret <4 x double> %r
}
