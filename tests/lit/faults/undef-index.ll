; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; LLVM's folder would give poison, though no index of this type is out of range.
; CHECK-LABEL: @undef_index(
; CHECK-NOT: poison
; CHECK: }
define i8 @undef_index() {
  %r = extractelement <4 x i8> <i8 1, i8 2, i8 3, i8 4>, i2 undef
  ret i8 %r
}
