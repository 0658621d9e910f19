; In an unreachable block an instruction may use itself. The pass leaves such blocks alone, and
; does not follow a phi into one for ever.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @self_use(
; CHECK: ret <2 x i8> %a
; CHECK: %s = shufflevector <2 x i8> %s, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
; CHECK-NEXT: %i = insertelement <2 x i8> %i, i8 %e, i32 0
; CHECK-NEXT: %e = extractelement <2 x i8> %i, i32 0
define <2 x i8> @self_use(<2 x i8> %a) {
  %r = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %r
dead:
  %s = shufflevector <2 x i8> %s, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %i = insertelement <2 x i8> %i, i8 %e, i32 0
  %e = extractelement <2 x i8> %i, i32 0
  ret <2 x i8> %i
}

; CHECK-LABEL: @through_phi(
; CHECK: ret i8
define i8 @through_phi(<2 x i8> %a) {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  br label %join
dead:
  %s = shufflevector <2 x i8> %s, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  br label %join
join:
  %p = phi <2 x i8> [ %x, %entry ], [ %s, %dead ]
  %e = extractelement <2 x i8> %p, i32 0
  ret i8 %e
}

; Demand reaches a cycle of users that never runs.
; CHECK-LABEL: @dead_users(
; CHECK: ret i8 %b
define i8 @dead_users(<2 x i8> %a, i8 %b) {
  %v = insertelement <2 x i8> %a, i8 %b, i32 1
  %e = extractelement <2 x i8> %v, i32 1
  ret i8 %e
dead:
  %c = add <2 x i8> %c, %v
  br label %dead
}
