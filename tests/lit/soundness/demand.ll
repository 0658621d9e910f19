; Tracing and demand are different claims. No value depends on most of the lanes
; inserted here, yet only the first insert may go.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s

declare void @use(...)

define i8 @unread_lane(<2 x i8> %a, <2 x i8> %b, i8 %s) {
; CHECK-LABEL: @unread_lane(
; CHECK-NOT: insertelement
; CHECK: ret
  %v = insertelement <2 x i8> %b, i8 %s, i32 1
  %q = add <2 x i8> %a, %v
  %r = extractelement <2 x i8> %q, i32 0
  ret i8 %r
}

define <2 x i8> @divisor(<2 x i8> %a, <2 x i8> %b, i8 %s) {
; CHECK-LABEL: @divisor(
; CHECK: %v = insertelement <2 x i8> %b, i8 %s, i32 1
; CHECK: udiv <2 x i8> %a, %v
  %v = insertelement <2 x i8> %b, i8 %s, i32 1
  %q = udiv <2 x i8> %a, %v
  %r = shufflevector <2 x i8> %q, <2 x i8> %a, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}

define <2 x i8> @signed_dividend(<2 x i8> %a, <2 x i8> %b, i8 %s) {
; CHECK-LABEL: @signed_dividend(
; CHECK: %v = insertelement <2 x i8> %a, i8 %s, i32 1
; CHECK: sdiv <2 x i8> %v, %b
  %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %q = sdiv <2 x i8> %v, %b
  %r = shufflevector <2 x i8> %q, <2 x i8> %b, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}

define i16 @overlaps_wide_lane(<4 x i8> %a, i8 %s) {
; CHECK-LABEL: @overlaps_wide_lane(
; CHECK: %v = insertelement <4 x i8> %a, i8 %s, i32 1
  %v = insertelement <4 x i8> %a, i8 %s, i32 1
  %w = bitcast <4 x i8> %v to <2 x i16>
  %r = extractelement <2 x i16> %w, i32 0
  ret i16 %r
}

define <2 x i8> @masked_to_zero(<2 x i8> %a, i8 %s) {
; CHECK-LABEL: @masked_to_zero(
; CHECK: %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %r = and <2 x i8> %v, <i8 7, i8 0>
  ret <2 x i8> %r
}

define <2 x i8> @under_noundef(<2 x i8> %a, <2 x i8> %b, i8 %s) {
; CHECK-LABEL: @under_noundef(
; CHECK: %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %q = call <2 x i8> @llvm.ctpop(<2 x i8> noundef %v)
  %r = shufflevector <2 x i8> %q, <2 x i8> %b, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %r
}

define i8 @unknown_user(<2 x i8> %a, i8 %s) {
; CHECK-LABEL: @unknown_user(
; CHECK: %v = insertelement <2 x i8> %a, i8 %s, i32 1
; CHECK: @use(<2 x i8> %v)
  %v = insertelement <2 x i8> %a, i8 %s, i32 1
  call void (...) @use(<2 x i8> %v)
  %r = extractelement <2 x i8> %v, i32 0
  ret i8 %r
}

define <2 x i8> @stale_demand(<2 x i8> %a, i8 %s) {
; CHECK-LABEL: @stale_demand(
; CHECK-NEXT: [[V:%.*]] = insertelement <2 x i8> %a, i8 %s, i{{32|64}} 1
; CHECK-NEXT: ret <2 x i8> [[V]]
  %v = insertelement <2 x i8> %a, i8 %s, i32 1
  %r = insertelement <2 x i8> %v, i8 %s, i32 1
  ret <2 x i8> %r
}

; An undef condition lane is one of the arms, never poison.
define i8 @undef_condition(<2 x i8> %a, <2 x i8> %b) {
; CHECK-LABEL: @undef_condition(
; CHECK-NEXT: %r = extractelement <2 x i8> %{{a|b}}, i{{32|64}} 1
  %v = select <2 x i1> <i1 true, i1 undef>, <2 x i8> %a, <2 x i8> %b
  %r = extractelement <2 x i8> %v, i32 1
  ret i8 %r
}
