; RUN: %opt -passes=lanefold -mtriple=aarch64-linux-gnu -S %s | FileCheck %s
; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -S %s | FileCheck %s

; The last sum is rewritten first. The other one moves its signs up, and shares them.
; CHECK-LABEL: @shared_signs(
; CHECK: %[[NEGATED:.*]] = sub <2 x i64> zeroinitializer,
; CHECK-NEXT: %[[SIGNED:.*]] = shufflevector <2 x i64> {{.*}}%[[NEGATED]]
; CHECK-NEXT: %first = add <2 x i64> %a, %[[SIGNED]]
; CHECK-NEXT: store
; CHECK-NEXT: %second = add <2 x i64> %b, %[[SIGNED]]
; CHECK-NEXT: ret
define <2 x i64> @shared_signs(<2 x i64> %a, <2 x i64> %b, <2 x i64> %c, ptr %p) {
  %splat = shufflevector <2 x i64> %c, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
  %a.plus = add <2 x i64> %a, %splat
  %a.minus = sub <2 x i64> %a, %splat
  %first = shufflevector <2 x i64> %a.plus, <2 x i64> %a.minus, <2 x i32> <i32 0, i32 3>
  store <2 x i64> %first, ptr %p
  %b.plus = add <2 x i64> %b, %splat
  %b.minus = sub <2 x i64> %b, %splat
  %second = shufflevector <2 x i64> %b.plus, <2 x i64> %b.minus, <2 x i32> <i32 0, i32 3>
  ret <2 x i64> %second
}

; A later instruction with more flags could be poison where the result is not.
; CHECK-LABEL: @later_with_flags(
; CHECK-NEXT: %[[SUM:.*]] = add <4 x i32> %a, %b
; CHECK-NEXT: %r = shufflevector <4 x i32> %[[SUM]]
; CHECK-NEXT: %later = add nsw <4 x i32> %a, %b
define <4 x i32> @later_with_flags(<4 x i32> %a, <4 x i32> %b, ptr %p) {
  %x = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %y = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %r = add <4 x i32> %x, %y
  %later = add nsw <4 x i32> %a, %b
  store <4 x i32> %later, ptr %p
  ret <4 x i32> %r
}

; In a trial on %wide, the last shuffle has the operand that a proposed one has.
; It also uses the root, so it must not be looked at.
; CHECK-LABEL: @user_of_the_root(
; CHECK-NEXT: %twice = add <4 x i16> %a, %a
; CHECK: %[[SUM:.*]] = add <4 x i16> %[[LANE:.*]], %[[LANE]]
; CHECK-NEXT: %r = shufflevector <4 x i16> %a, <4 x i16> %[[SUM]], <4 x i32> <i32 5, i32 3,
define <4 x i16> @user_of_the_root(<4 x i16> %a) {
  %twice = add <4 x i16> %a, %a
  %narrow = shufflevector <4 x i16> %twice, <4 x i16> poison, <2 x i32> <i32 poison, i32 0>
  %sum = add <2 x i16> %narrow, %narrow
  %wide = shufflevector <2 x i16> %sum, <2 x i16> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %r = shufflevector <4 x i16> %a, <4 x i16> %wide, <4 x i32> <i32 5, i32 3, i32 poison, i32 poison>
  ret <4 x i16> %r
}
