; RUN: lanefold explain %S/Inputs/some.rules --on %s --opt opt --cache %proofs \
; RUN:   --rule later_reverse,lane_of_shuffle,sink,same_arms,dead_insert | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @fires:
; CHECK-NEXT: undo_reverse (some.rules:1) rewrote %t = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %s)
; CHECK: before:
; CHECK: ret <4 x i32> %t
; CHECK: after:
; CHECK-NOT: %t
; CHECK: ret <4 x i32> %r
; CHECK: later_reverse did not rewrite %t = call
; CHECK-NEXT: some.rules:2:6: note: an earlier rule took this first
define <4 x i32> @fires(<4 x i32> %a) {
  %r = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %a)
  %s = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %r)
  %t = call <4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %s)
  ret <4 x i32> %t
}

; CHECK-LABEL: @sub_pattern: no rule fired
; CHECK: lane_of_shuffle did not rewrite %e = extractelement <4 x i32> %f, i64 1
; CHECK-NEXT: some.rules:5:11: note: this does not match
; CHECK: found: %f = freeze <4 x i32> %a
define i32 @sub_pattern(<4 x i32> %a) {
  %f = freeze <4 x i32> %a
  %e = extractelement <4 x i32> %f, i64 1
  ret i32 %e
}

; CHECK-LABEL: @guard: no rule fired
; CHECK: some.rules:6:35: note: this condition is false
; CHECK: found: %s = shufflevector <2 x i32> %a, <2 x i32> %b, <2 x i32> <i32 0, i32 3>
define i32 @guard(<2 x i32> %a, <2 x i32> %b) {
  %s = shufflevector <2 x i32> %a, <2 x i32> %b, <2 x i32> <i32 0, i32 3>
  %e = extractelement <2 x i32> %s, i64 1
  ret i32 %e
}

; CHECK-LABEL: @masks: no rule fired
; CHECK: some.rules:11:29: note: this has another mask
define <2 x i32> @masks(<2 x i32> %a, <2 x i32> %b) {
  %x = shufflevector <2 x i32> %a, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %y = shufflevector <2 x i32> %b, <2 x i32> poison, <2 x i32> <i32 1, i32 1>
  %r = add <2 x i32> %x, %y
  ret <2 x i32> %r
}

; CHECK-LABEL: @lengths: no rule fired
; CHECK: some.rules:11:37: note: this does not have the number of lanes that the rule needs
define <2 x i32> @lengths(<2 x i32> %a, <4 x i32> %b) {
  %x = shufflevector <2 x i32> %a, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %y = shufflevector <4 x i32> %b, <4 x i32> poison, <2 x i32> <i32 1, i32 0>
  %r = add <2 x i32> %x, %y
  ret <2 x i32> %r
}

; CHECK-LABEL: @other_users: no rule fired
; CHECK: some.rules:12:3: note: its result is no cheaper
; CHECK: old: %r = add <4 x i32> %x, %y
; CHECK-NEXT: old: %x = {{.*}} ; stays, since it has other users
; CHECK-NEXT: old: %y = {{.*}} ; stays, since it has other users
; CHECK-NEXT: new: shuffle(add(%a, %b), <4 x i32> poison, [1, 0, 3, 2])
; CHECK-NEXT: new: add(%a, %b)
define <4 x i32> @other_users(<4 x i32> %a, <4 x i32> %b, ptr %p, ptr %q) {
  %x = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %y = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  store <4 x i32> %x, ptr %p
  store <4 x i32> %y, ptr %q
  %r = add <4 x i32> %x, %y
  ret <4 x i32> %r
}

; CHECK-LABEL: @cost: no rule fired
; CHECK: some.rules:12:3: note: its result is no cheaper
; CHECK: old: %r = mul <2 x i32> %x, %y ; costs {{[0-9]+}}
; CHECK: new: mul(%a, %b) ; costs {{[0-9][0-9]+}}
define <2 x i32> @cost(<64 x i32> %a, <64 x i32> %b) {
  %x = shufflevector <64 x i32> %a, <64 x i32> poison, <2 x i32> <i32 0, i32 1>
  %y = shufflevector <64 x i32> %b, <64 x i32> poison, <2 x i32> <i32 0, i32 1>
  %r = mul <2 x i32> %x, %y
  ret <2 x i32> %r
}

; CHECK-LABEL: @demand: no rule fired
; CHECK: dead_insert did not rewrite %v = insertelement
; CHECK-NEXT: note: this condition is false
; CHECK: lanes read: 2{{$}}
define i32 @demand(<4 x i32> %a, i32 %x) {
  %v = insertelement <4 x i32> %a, i32 %x, i64 2
  %e = extractelement <4 x i32> %v, i64 2
  ret i32 %e
}

; CHECK: same_arms was never tried
