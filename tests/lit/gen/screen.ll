; Many rules look at one operand and at the other by turns. Where the first is no
; operation, one test rules out half of them, and the rest share one switch.
; RUN: for k in $(seq 2 21); do \
; RUN:   echo "rule left$k { shuffle(x @ mul(_: <2 x i8>, $k), _, [0, 1]) => x }"; \
; RUN:   echo "rule right$k { shuffle(_, x @ mul(_: <2 x i8>, $k), [2, 3]) => x }"; \
; RUN: done > %t.rules
; RUN: lanefold gen %t.rules -o %t.cpp
; RUN: grep -A1 '^  default:' %t.cpp | FileCheck %s --check-prefix=CODE
; CODE:      switch (M.operand(N, 1)->code())
; CODE-NOT:  switch (M.operand(N, 1)->code())
; RUN: lanefold build %t.rules -o %t.so
; RUN: opt -load-pass-plugin %t.so -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @only_right(
; CHECK: ret <2 x i8> %y
define <2 x i8> @only_right(<2 x i8> %a, <2 x i8> %b) {
  %y = mul <2 x i8> %b, splat (i8 21)
  %r = shufflevector <2 x i8> %a, <2 x i8> %y, <2 x i32> <i32 2, i32 3>
  ret <2 x i8> %r
}

; CHECK-LABEL: @both(
; CHECK: store <2 x i8> %x
; CHECK: ret <2 x i8> %y
define <2 x i8> @both(<2 x i8> %a, <2 x i8> %b, ptr %p) {
  %x = mul <2 x i8> %a, splat (i8 20)
  %y = mul <2 x i8> %b, splat (i8 7)
  %l = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 0, i32 1>
  store <2 x i8> %l, ptr %p
  %r = shufflevector <2 x i8> %x, <2 x i8> %y, <2 x i32> <i32 2, i32 3>
  ret <2 x i8> %r
}
