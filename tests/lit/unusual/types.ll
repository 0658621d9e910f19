; RUN: %opt -passes=lanefold -S %s | FileCheck %s

@g = global i8 0

; CHECK-LABEL: @one_lane(
; CHECK-NEXT: ret i8 %x
define i8 @one_lane(<1 x i8> %a, i8 %x) {
  %v = insertelement <1 x i8> %a, i8 %x, i32 0
  %s = shufflevector <1 x i8> %a, <1 x i8> %v, <1 x i32> <i32 1>
  %e = extractelement <1 x i8> %s, i32 0
  ret i8 %e
}

; CHECK-LABEL: @many_lanes(
; CHECK-NEXT: extractelement <4096 x i8> %a, i{{32|64}} 4095
; CHECK-NEXT: ret i8
define i8 @many_lanes(<4096 x i8> %a) {
  %e = extractelement <4096 x i8> %a, i32 4095
  %v = insertelement <4096 x i8> %a, i8 %e, i32 0
  %s = shufflevector <4096 x i8> %v, <4096 x i8> poison, <4096 x i32> zeroinitializer
  %r = extractelement <4096 x i8> %s, i32 4000
  ret i8 %r
}

; CHECK-LABEL: @bits(
; CHECK-NEXT: ret <3 x i1> %a
define <3 x i1> @bits(<3 x i1> %a) {
  %x = shufflevector <3 x i1> %a, <3 x i1> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %y = shufflevector <3 x i1> %x, <3 x i1> poison, <3 x i32> <i32 2, i32 1, i32 0>
  ret <3 x i1> %y
}

; CHECK-LABEL: @wide_constant(
; CHECK-NEXT: ret i128 170141183460469231731687303715884105727
define i128 @wide_constant(<2 x i128> %a) {
  %s = shufflevector <2 x i128> %a, <2 x i128> <i128 1, i128 170141183460469231731687303715884105727>, <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x i128> %s, i32 1
  ret i128 %e
}

; Lanes that the matcher's constants cannot hold must keep every bit.
; CHECK-LABEL: @wider_constant(
; CHECK: 1361129467683753853853498429727072845825
define i256 @wider_constant(<2 x i256> %a) {
  %s = shufflevector <2 x i256> %a, <2 x i256> <i256 1, i256 1361129467683753853853498429727072845825>, <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x i256> %s, i32 1
  ret i256 %e
}

; CHECK-LABEL: @long_double(
; CHECK: 0xK4000C000000000000001
define x86_fp80 @long_double(<2 x x86_fp80> %a) {
  %s = shufflevector <2 x x86_fp80> %a, <2 x x86_fp80> splat (x86_fp80 0xK4000C000000000000001), <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x x86_fp80> %s, i32 1
  ret x86_fp80 %e
}

; 2^64 + 1, 2^32 + 1 and 255 are out of range, and none of them is lane 1.
; CHECK-LABEL: @huge_indices(
; CHECK: ret i8 {{poison|%r}}
define i8 @huge_indices(<2 x i8> %a, i8 %x) {
  %v = insertelement <2 x i8> %a, i8 7, i128 18446744073709551617
  %w = insertelement <2 x i8> %v, i8 %x, i64 4294967297
  %r = extractelement <2 x i8> %w, i8 -1
  ret i8 %r
}

; CHECK-LABEL: @huge_extract(
; CHECK-NOT: ret i8 %x
; CHECK: ret i8
define i8 @huge_extract(<2 x i8> %a, i8 %x) {
  %v = insertelement <2 x i8> %a, i8 %x, i32 1
  %r = extractelement <2 x i8> %v, i128 18446744073709551617
  ret i8 %r
}

; CHECK-LABEL: @constant_expression(
; CHECK: ptrtoint (ptr @g to i64)
define i64 @constant_expression(<2 x i64> %a) {
  %s = shufflevector <2 x i64> %a, <2 x i64> <i64 1, i64 ptrtoint (ptr @g to i64)>, <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x i64> %s, i32 1
  ret i64 %e
}

; CHECK-LABEL: @whole_constant_expression(
; CHECK: ptrtoint (ptr @g to i64)
define i32 @whole_constant_expression(<2 x i32> %a) {
  %s = shufflevector <2 x i32> %a, <2 x i32> bitcast (i64 ptrtoint (ptr @g to i64) to <2 x i32>), <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x i32> %s, i32 1
  ret i32 %e
}

; The condition is a constant, but neither true nor false.
; CHECK-LABEL: @unknown_condition(
; CHECK: select <2 x i1> <i1 true, i1 ptrtoint (ptr @g to i1)>, <2 x i8> %a, <2 x i8> %b
define <2 x i8> @unknown_condition(<2 x i8> %a, <2 x i8> %b) {
  %r = select <2 x i1> <i1 true, i1 ptrtoint (ptr @g to i1)>, <2 x i8> %a, <2 x i8> %b
  ret <2 x i8> %r
}

; CHECK-LABEL: @pointers(
; CHECK: @g
define ptr @pointers(<2 x ptr> %a) {
  %s = shufflevector <2 x ptr> %a, <2 x ptr> <ptr null, ptr @g>, <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x ptr> %s, i32 1
  ret ptr %e
}
