; RUN: lanefold explain %S/Inputs/views.rules --on %s --opt opt --cache %proofs \
; RUN:   --rule one_shuffle,merged | FileCheck %s

; CHECK-LABEL: @already_best: no rule fired
; CHECK: one_shuffle did not rewrite %s = shufflevector
; CHECK-NEXT: note: its result is the instruction that it matched
define <2 x i32> @already_best(<2 x i32> %a, <2 x i32> %b) {
  %s = shufflevector <2 x i32> %a, <2 x i32> %b, <2 x i32> <i32 0, i32 3>
  ret <2 x i32> %s
}

; CHECK-LABEL: @edge: no rule fired
; CHECK: merged did not rewrite %r = phi
; CHECK-NEXT: note: this does not match
; CHECK: found: %a
define <2 x i32> @edge(<2 x i32> %a, <2 x i32> %b, i1 %c) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %r = phi <2 x i32> [ %a, %entry ], [ %b, %other ]
  ret <2 x i32> %r
}
