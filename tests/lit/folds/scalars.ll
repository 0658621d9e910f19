; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -mcpu=x86-64-v2 -S %s | FileCheck %s

; Each lane uses its x twice.
; CHECK-LABEL: @conditional_negation(
; CHECK-DAG: %[[TEST:.*]] = icmp slt <2 x i64> %s, zeroinitializer
; CHECK-DAG: %[[NEGATED:.*]] = sub <2 x i64> zeroinitializer, %x
; CHECK-NEXT: %r = select <2 x i1> %[[TEST]], <2 x i64> %[[NEGATED]], <2 x i64> %x
; CHECK-NEXT: ret
define <2 x i64> @conditional_negation(<2 x i64> %x, <2 x i64> %s) {
  %x0 = extractelement <2 x i64> %x, i32 0
  %s0 = extractelement <2 x i64> %s, i32 0
  %c0 = icmp slt i64 %s0, 0
  %n0 = sub i64 0, %x0
  %r0 = select i1 %c0, i64 %n0, i64 %x0
  %x1 = extractelement <2 x i64> %x, i32 1
  %s1 = extractelement <2 x i64> %s, i32 1
  %c1 = icmp slt i64 %s1, 0
  %n1 = sub i64 0, %x1
  %r1 = select i1 %c1, i64 %n1, i64 %x1
  %t = insertelement <2 x i64> poison, i64 %r0, i32 0
  %r = insertelement <2 x i64> %t, i64 %r1, i32 1
  ret <2 x i64> %r
}

; SSE shifts by a splat in one instruction, so the amount must stay one.
; CHECK-LABEL: @computed_splat(
; CHECK: %less = add i32 %n, -1
; CHECK-NEXT: insertelement <4 x i32> poison, i32 %less
define <4 x i32> @computed_splat(<4 x i32> %a, i32 %n) {
  %n0 = insertelement <4 x i32> poison, i32 %n, i32 0
  %by = shufflevector <4 x i32> %n0, <4 x i32> poison, <4 x i32> zeroinitializer
  %less = add i32 %n, -1
  %less0 = insertelement <4 x i32> poison, i32 %less, i32 0
  %by.less = shufflevector <4 x i32> %less0, <4 x i32> poison, <4 x i32> zeroinitializer
  %x = lshr <4 x i32> %a, %by
  %y = lshr <4 x i32> %a, %by.less
  %r = add <4 x i32> %x, %y
  ret <4 x i32> %r
}

; CHECK-LABEL: @index_in_the_high_half(
; CHECK: %[[HIGH:.*]] = shufflevector <8 x float> %v, <8 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
; CHECK-NEXT: %r = extractelement <4 x float> %[[HIGH]], i32 %low
define float @index_in_the_high_half(<8 x float> %v, i32 %k) {
  %low = and i32 %k, 3
  %index = or disjoint i32 %low, 4
  %r = extractelement <8 x float> %v, i32 %index
  ret float %r
}

; CHECK-LABEL: @index_in_either_half(
; CHECK: %r = extractelement <8 x float> %v, i32 %index
define float @index_in_either_half(<8 x float> %v, i32 %k) {
  %index = and i32 %k, 5
  %r = extractelement <8 x float> %v, i32 %index
  ret float %r
}

; CHECK-LABEL: @halves(
; CHECK-NEXT: %r = bitcast i64 %x to <2 x i32>
define <2 x i32> @halves(i64 %x) {
  %shifted = lshr i64 %x, 32
  %low = trunc i64 %x to i32
  %high = trunc i64 %shifted to i32
  %v = insertelement <2 x i32> poison, i32 %low, i32 0
  %r = insertelement <2 x i32> %v, i32 %high, i32 1
  ret <2 x i32> %r
}
