; RUN: %opt -data-layout=e -passes=lanefold,instcombine -S %s | FileCheck %s --check-prefixes=CHECK,LITTLE
; RUN: %opt -data-layout=E -passes=lanefold,instcombine -S %s | FileCheck %s --check-prefixes=CHECK,BIG

; CHECK-LABEL: @byte_of_a_constant(
; LITTLE-NEXT: ret i8 52
; BIG-NEXT: ret i8 18
define i8 @byte_of_a_constant(<2 x i16> %a) {
  %v = insertelement <2 x i16> %a, i16 4660, i32 1
  %b = bitcast <2 x i16> %v to <4 x i8>
  %e = extractelement <4 x i8> %b, i32 2
  ret i8 %e
}

; CHECK-LABEL: @half_of_a_scalar(
; LITTLE-NOT: lshr
; BIG: lshr i16 %x, 8
; CHECK: trunc
define i8 @half_of_a_scalar(i16 %x) {
  %b = bitcast i16 %x to <2 x i8>
  %s = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %e = extractelement <2 x i8> %s, i32 1
  ret i8 %e
}
