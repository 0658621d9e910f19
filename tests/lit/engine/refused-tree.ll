; A tree that is refused pays after a later change, and the same run finds that.
; RUN: %opt -passes=lanefold -S < %s > %t
; RUN: %opt -passes=lanefold -S < %t | diff %t -

target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn--"

define <16 x i8> @tree_tried_before(<32 x i64> %0) "target-cpu"="gfx900" {
  %2 = call <32 x i64> @llvm.ctpop.v32i64(<32 x i64> %0)
  %3 = extractelement <32 x i64> %2, i32 7
  %4 = bitcast i64 %3 to <8 x i8>
  %5 = sext <8 x i8> %4 to <8 x i16>
  %6 = lshr <8 x i16> %5, splat (i16 6)
  %7 = trunc <8 x i16> %6 to <8 x i8>
  %8 = sub <8 x i16> %5, %5
  %9 = call <8 x i16> @llvm.umin.v8i16(<8 x i16> %8, <8 x i16> splat (i16 -129))
  %10 = call <8 x i16> @llvm.abs.v8i16(<8 x i16> %9, i1 false)
  %11 = trunc <8 x i16> %10 to <8 x i8>
  %12 = shufflevector <8 x i8> %7, <8 x i8> %11, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  ret <16 x i8> %12
}
