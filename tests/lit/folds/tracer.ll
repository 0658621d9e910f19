; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @through_bitcasts(
; CHECK-NEXT: %r = bitcast <16 x i8> %a to <4 x i32>
; CHECK-NEXT: ret
define <4 x i32> @through_bitcasts(<16 x i8> %a) {
  %s = shufflevector <16 x i8> %a, <16 x i8> poison, <16 x i32> <i32 12, i32 13, i32 14, i32 15, i32 8, i32 9, i32 10, i32 11, i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %w = bitcast <16 x i8> %s to <4 x i32>
  %r = shufflevector <4 x i32> %w, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i32> %r
}

; The bytes of lane 0 are swapped, so it is not a copy of any lane.
; CHECK-LABEL: @lane_in_pieces(
; CHECK: shufflevector <4 x i8> %a, <4 x i8> poison, <{{.*}}> <i32 1, i32 0
define i16 @lane_in_pieces(<4 x i8> %a) {
  %s = shufflevector <4 x i8> %a, <4 x i8> poison, <4 x i32> <i32 1, i32 0, i32 2, i32 3>
  %w = bitcast <4 x i8> %s to <2 x i16>
  %r = extractelement <2 x i16> %w, i32 0
  ret i16 %r
}

; CHECK-LABEL: @unequal_lengths(
; CHECK-NEXT: %[[WIDE:.*]] = shufflevector <2 x i7> %b, <2 x i7> poison, <3 x i32> <i32 0, i32 1, i32 poison>
; CHECK-NEXT: %r = shufflevector <3 x i7> %a, <3 x i7> %[[WIDE]], <3 x i32> <i32 4, i32 1, i32 3>
define <3 x i7> @unequal_lengths(<3 x i7> %a, <2 x i7> %b) {
  %b0 = extractelement <2 x i7> %b, i32 0
  %b1 = extractelement <2 x i7> %b, i32 1
  %t = insertelement <3 x i7> %a, i7 %b1, i32 0
  %r = insertelement <3 x i7> %t, i7 %b0, i32 2
  ret <3 x i7> %r
}

; CHECK-LABEL: @splat(
; CHECK-NEXT: %[[ONE:.*]] = insertelement <3 x float> poison, float %x, i64 0
; CHECK-NEXT: %r = shufflevector <3 x float> %[[ONE]], <3 x float> poison, <3 x i32> zeroinitializer
define <3 x float> @splat(float %x) {
  %s = insertelement <3 x float> undef, float %x, i32 2
  %t = insertelement <3 x float> %s, float %x, i32 0
  %r = insertelement <3 x float> %t, float %x, i32 1
  ret <3 x float> %r
}

; CHECK-LABEL: @undef_stays_undef(
; CHECK-NEXT: %r = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 2, i32 1>
define <2 x i8> @undef_stays_undef(<2 x i8> %a) {
  %s = shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 1, i32 2>
  %r = shufflevector <2 x i8> %s, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}

; CHECK-LABEL: @constant_pshufb(
; CHECK-NEXT: %r = shufflevector <16 x i8> %a, <16 x i8> <i8 poison, i8 0, {{.*}} <i32 3, i32 17, i32 poison, i32 0, i32 0,
define <16 x i8> @constant_pshufb(<16 x i8> %a) {
  %r = call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %a, <16 x i8> <i8 19, i8 -128, i8 poison, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0, i8 0>)
  ret <16 x i8> %r
}

; CHECK-LABEL: @constant_tbl(
; CHECK-NEXT: %r = shufflevector <16 x i8> %t, <16 x i8> %u, <8 x i32> <i32 31, i32 0, i32 16, i32 1, i32 2, i32 3, i32 4, i32 5>
define <8 x i8> @constant_tbl(<16 x i8> %t, <16 x i8> %u) {
  %r = call <8 x i8> @llvm.aarch64.neon.tbl2.v8i8(<16 x i8> %t, <16 x i8> %u, <8 x i8> <i8 31, i8 0, i8 16, i8 1, i8 2, i8 3, i8 4, i8 5>)
  ret <8 x i8> %r
}

; CHECK-LABEL: @stops_at_freeze(
; CHECK: freeze <2 x i8>
; CHECK-NEXT: shufflevector {{.*}} zeroinitializer
define <2 x i8> @stops_at_freeze(<2 x i8> %a) {
  %s = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %f = freeze <2 x i8> %s
  %r = shufflevector <2 x i8> %f, <2 x i8> poison, <2 x i32> zeroinitializer
  ret <2 x i8> %r
}
