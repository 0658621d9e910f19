; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @through_pack(
; CHECK-NEXT: call <8 x i16> @llvm.x86.sse2.packssdw.128(<4 x i32> %a, <4 x i32> %b)
define i16 @through_pack(<4 x i32> %a, <4 x i32> %b, i32 %x) {
  %v = insertelement <4 x i32> %a, i32 %x, i32 1
  %p = call <8 x i16> @llvm.x86.sse2.packssdw.128(<4 x i32> %v, <4 x i32> %b)
  %r = extractelement <8 x i16> %p, i32 2
  ret i16 %r
}

; A divisor lane can trap though nobody reads its quotient.
; CHECK-LABEL: @divisor(
; CHECK-NEXT: %v = insertelement <2 x i8> %b, i8 %x, i32 1
; CHECK-NEXT: udiv <2 x i8> %a, %v
define <4 x i8> @divisor(<2 x i8> %a, <2 x i8> %b, i8 %x, <2 x i8> %c, ptr %p) {
  %v = insertelement <2 x i8> %b, i8 %x, i32 1
  %q = udiv <2 x i8> %a, %v
  %s = shufflevector <2 x i8> %q, <2 x i8> %c, <2 x i32> <i32 0, i32 3>
  store <2 x i8> %s, ptr %p
  %r = shufflevector <2 x i8> %q, <2 x i8> %c, <4 x i32> <i32 0, i32 2, i32 3, i32 0>
  ret <4 x i8> %r
}

; CHECK-LABEL: @under_noundef(
; CHECK-NEXT: %v = insertelement <4 x float> %a, float %x, i32 3
define float @under_noundef(<4 x float> %a, float %x) {
  %v = insertelement <4 x float> %a, float %x, i32 3
  %p = call noundef <4 x float> @llvm.x86.sse.rcp.ps(<4 x float> %v)
  %r = extractelement <4 x float> %p, i32 0
  ret float %r
}

; CHECK-LABEL: @overlapped_by_bitcast(
; CHECK-NEXT: %v = insertelement <4 x i8> %a, i8 %x, i32 1
; CHECK-NEXT: bitcast <4 x i8> %v
define i16 @overlapped_by_bitcast(<4 x i8> %a, i8 %x, i8 %y) {
  %v = insertelement <4 x i8> %a, i8 %x, i32 1
  %u = insertelement <4 x i8> %v, i8 %y, i32 2
  %w = bitcast <4 x i8> %u to <2 x i16>
  %r = extractelement <2 x i16> %w, i32 0
  ret i16 %r
}

; Once the second insert has gone, the first one's lane is read again.
; CHECK-LABEL: @not_stale(
; CHECK-NEXT: insertelement <2 x i8> %a, i8 %s, i{{32|64}} 1
; CHECK-NEXT: ret
define <2 x i8> @not_stale(<2 x i8> %a, i8 %s) {
  %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %r = insertelement <2 x i8> %v, i8 %s, i32 1
  ret <2 x i8> %r
}

; An undef condition lane may choose either arm.
; CHECK-LABEL: @undef_condition(
; CHECK-NOT: poison
; CHECK: ret
define <2 x i8> @undef_condition(<2 x i8> %a, <2 x i8> %b) {
  %r = select <2 x i1> <i1 true, i1 undef>, <2 x i8> %a, <2 x i8> %b
  ret <2 x i8> %r
}

; Only the high lane of a, and the low lane of b, are multiplied.
; CHECK-LABEL: @carryless(
; CHECK-NEXT: %high = insertelement <2 x i64> poison, i64 %x, i64 1
; CHECK-NEXT: call <2 x i64> @llvm.x86.pclmulqdq(<2 x i64> %high, <2 x i64> %b, i8 1)
define <2 x i64> @carryless(<2 x i64> %a, <2 x i64> %b, i64 %x) {
  %high = insertelement <2 x i64> %a, i64 %x, i32 1
  %unread = insertelement <2 x i64> %b, i64 %x, i32 1
  %r = call <2 x i64> @llvm.x86.pclmulqdq(<2 x i64> %high, <2 x i64> %unread, i8 1)
  ret <2 x i64> %r
}

; The upper lanes come from the first operand alone.
; CHECK-LABEL: @masked_first_lane(
; CHECK-NEXT: %kept = insertelement <4 x float> %a, float %x, i32 2
; CHECK-NEXT: @llvm.x86.avx512.mask.add.ss.round(<4 x float> %kept, <4 x float> %b, <4 x float> %c, i8 %k, i32 8)
define <4 x float> @masked_first_lane(<4 x float> %a, <4 x float> %b, <4 x float> %c, float %x, i8 %k) {
  %kept = insertelement <4 x float> %a, float %x, i32 2
  %second = insertelement <4 x float> %b, float %x, i32 1
  %old = insertelement <4 x float> %c, float %x, i32 3
  %r = call <4 x float> @llvm.x86.avx512.mask.add.ss.round(<4 x float> %kept, <4 x float> %second, <4 x float> %old, i8 %k, i32 8)
  ret <4 x float> %r
}
