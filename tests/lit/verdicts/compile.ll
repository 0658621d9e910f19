; Whatever is proved compiles, also a rule named like a keyword of C++.
; RUN: lanefold build --timeout 600 %S/right-*.rules -o %t.so
; RUN: opt -load-pass-plugin %t.so -passes='lanefold<only=template>' -S %s | FileCheck %s

define <3 x i8> @reinserted(<3 x i8> %v, i32 %k) {
; CHECK-LABEL: @reinserted(
; CHECK-NEXT: ret <3 x i8> %v
  %e = extractelement <3 x i8> %v, i32 %k
  %r = insertelement <3 x i8> %v, i8 %e, i32 %k
  ret <3 x i8> %r
}
