; LLVM's folder gives these the wrong type and the wrong value.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK: %b = bitcast <3 x i8> <i8 undef, i8 19, i8 1> to <4 x i6>
define <4 x i6> @narrower() {
  %b = bitcast <3 x i8> <i8 undef, i8 19, i8 1> to <4 x i6>
  ret <4 x i6> %b
}

; CHECK: %b = bitcast <3 x i16> <i16 1, i16 2, i16 3> to <2 x i24>
define <2 x i24> @wider() {
  %b = bitcast <3 x i16> <i16 1, i16 2, i16 3> to <2 x i24>
  ret <2 x i24> %b
}
