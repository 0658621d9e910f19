; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -mcpu=x86-64-v3 -S %s | FileCheck %s

; CHECK-LABEL: @horizontal_add(
; CHECK-NEXT: %[[EVEN:.*]] = shufflevector <2 x i64> %a, <2 x i64> %b, <2 x i32> <i32 0, i32 2>
; CHECK-NEXT: %[[ODD:.*]] = shufflevector <2 x i64> %a, <2 x i64> %b, <2 x i32> <i32 1, i32 3>
; CHECK-NEXT: %r = add nsw <2 x i64> %[[EVEN]], %[[ODD]]
define <2 x i64> @horizontal_add(<2 x i64> %a, <2 x i64> %b) {
  %a0 = extractelement <2 x i64> %a, i32 0
  %a1 = extractelement <2 x i64> %a, i32 1
  %b0 = extractelement <2 x i64> %b, i32 0
  %b1 = extractelement <2 x i64> %b, i32 1
  %x = add nuw nsw i64 %a0, %a1
  %y = add nsw i64 %b0, %b1
  %t = insertelement <2 x i64> poison, i64 %x, i32 0
  %r = insertelement <2 x i64> %t, i64 %y, i32 1
  ret <2 x i64> %r
}

; CHECK-LABEL: @variable_permute(
; CHECK-NEXT: %r = call <4 x float> @llvm.x86.avx.vpermilvar.ps(<4 x float> %a, <4 x i32> %k)
define <4 x float> @variable_permute(<4 x float> %a, <4 x i32> %k) {
  %k0 = extractelement <4 x i32> %k, i32 0
  %k1 = extractelement <4 x i32> %k, i32 1
  %k2 = extractelement <4 x i32> %k, i32 2
  %k3 = extractelement <4 x i32> %k, i32 3
  %x0 = extractelement <4 x float> %a, i32 %k0
  %x1 = extractelement <4 x float> %a, i32 %k1
  %x2 = extractelement <4 x float> %a, i32 %k2
  %x3 = extractelement <4 x float> %a, i32 %k3
  %v0 = insertelement <4 x float> poison, float %x0, i32 0
  %v1 = insertelement <4 x float> %v0, float %x1, i32 1
  %v2 = insertelement <4 x float> %v1, float %x2, i32 2
  %r = insertelement <4 x float> %v2, float %x3, i32 3
  ret <4 x float> %r
}

; CHECK-LABEL: @no_permute_without_avx(
; CHECK-NOT: vpermilvar
; CHECK: ret
define <4 x float> @no_permute_without_avx(<4 x float> %a, <4 x i32> %k) "target-cpu"="x86-64-v2" {
  %k0 = extractelement <4 x i32> %k, i32 0
  %x0 = extractelement <4 x float> %a, i32 %k0
  %r = insertelement <4 x float> poison, float %x0, i32 0
  ret <4 x float> %r
}

; CHECK-LABEL: @factor_from_low_bit(
; CHECK-NEXT: %[[SHIFTED:.*]] = shl <4 x i32> %x, splat (i32 31)
; CHECK-NEXT: bitcast <4 x i32> %[[SHIFTED]]
define <4 x float> @factor_from_low_bit(<4 x float> %a, <4 x float> %b, <4 x i32> %x) {
  %bit = and <4 x i32> %x, splat (i32 1)
  %mask = sub <4 x i32> zeroinitializer, %bit
  %f = bitcast <4 x i32> %mask to <4 x float>
  %r = call <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %a, <4 x float> %b, <4 x float> %f)
  ret <4 x float> %r
}

; CHECK-LABEL: @one_lane(
; CHECK-NEXT: %[[ALL:.*]] = add <4 x i32> %a, %b
; CHECK-NEXT: %r = shufflevector <4 x i32> %a, <4 x i32> %[[ALL]], <4 x i32> <i32 0, i32 1, i32 6, i32 3>
define <4 x i32> @one_lane(<4 x i32> %a, <4 x i32> %b) {
  %x = extractelement <4 x i32> %a, i32 2
  %y = extractelement <4 x i32> %b, i32 2
  %s = add i32 %x, %y
  %r = insertelement <4 x i32> %a, i32 %s, i32 2
  ret <4 x i32> %r
}

; CHECK-LABEL: @ladder(
; CHECK-NEXT: %r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %a)
define i32 @ladder(<4 x i32> %a) {
  %h = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 2, i32 3, i32 poison, i32 poison>
  %s = add <4 x i32> %a, %h
  %g = shufflevector <4 x i32> %s, <4 x i32> poison, <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>
  %t = add <4 x i32> %s, %g
  %r = extractelement <4 x i32> %t, i32 0
  ret i32 %r
}

; CHECK-LABEL: @scalable_reversals(
; CHECK-NEXT: = add nsw <vscale x 4 x i32> %a, %b
define <vscale x 4 x i32> @scalable_reversals(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b) {
  %x = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %a)
  %y = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %b)
  %s = add nsw <vscale x 4 x i32> %x, %y
  %r = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %s)
  ret <vscale x 4 x i32> %r
}

; Index 4 may be in range, since the length is only a minimum.
; CHECK-LABEL: @scalable_index(
; CHECK-NEXT: %r = extractelement <vscale x 4 x i32> %a, i32 4
define i32 @scalable_index(<vscale x 4 x i32> %a) {
  %r = extractelement <vscale x 4 x i32> %a, i32 4
  ret i32 %r
}

; The steps need not halve the vector in order.
; CHECK-LABEL: @ladder_of_neighbours(
; CHECK-NEXT: %r = call i16 @llvm.vector.reduce.umin.v8i16(<8 x i16> %x)
define i16 @ladder_of_neighbours(<8 x i16> %x) {
  %s = shufflevector <8 x i16> %x, <8 x i16> poison, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %y = call <8 x i16> @llvm.umin(<8 x i16> %x, <8 x i16> %s)
  %t = shufflevector <8 x i16> %y, <8 x i16> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %z = call <8 x i16> @llvm.umin(<8 x i16> %y, <8 x i16> %t)
  %u = shufflevector <8 x i16> %z, <8 x i16> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %w = call <8 x i16> @llvm.umin(<8 x i16> %z, <8 x i16> %u)
  %r = extractelement <8 x i16> %w, i32 0
  ret i16 %r
}

; CHECK-LABEL: @sign_bit_cleared(
; CHECK-NEXT: %r = and <4 x i32> %a, splat (i32 2147483647)
define <4 x i32> @sign_bit_cleared(<4 x i32> %a) {
  %negative = icmp slt <4 x i32> %a, zeroinitializer
  %flipped = xor <4 x i32> %a, splat (i32 -2147483648)
  %r = select <4 x i1> %negative, <4 x i32> %flipped, <4 x i32> %a
  ret <4 x i32> %r
}
