; RUN: %opt -passes=lanefold -S %s | FileCheck %s
; CHECK: call <4 x i32> @llvm.smin.v4i32(<4 x i32> %a, <4 x i32> %b) [[CALL:#[0-9]+]]
; CHECK: attributes [[CALL]] = { strictfp }
define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) strictfp {
  %c = icmp slt <4 x i32> %a, %b
  %r = select <4 x i1> %c, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}
