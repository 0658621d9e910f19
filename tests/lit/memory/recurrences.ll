; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @one_lane_twice(
; CHECK-NEXT: entry:
; CHECK-NEXT: %[[START:.*]] = extractelement <3 x i16> %v, {{i32|i64}} 2
; CHECK: %[[E:.*]] = phi i16 [ %[[START]], %entry ], [ %[[NEXT:.*]], %loop ]
; CHECK-NOT: x i16>
; CHECK: %[[NEXT]] = add i16 %[[E]], 7
; CHECK: ret i16 %[[E]]
define i16 @one_lane_twice(<3 x i16> %v, i16 %n) {
entry:
  br label %loop
loop:
  %p = phi <3 x i16> [ %v, %entry ], [ %q, %loop ]
  %e = extractelement <3 x i16> %p, i64 2
  %q = add <3 x i16> %p, <i16 3, i16 5, i16 7>
  %go = icmp ult i16 %e, %n
  br i1 %go, label %loop, label %done
done:
  %again = extractelement <3 x i16> %p, i32 2
  ret i16 %again
}

; CHECK-LABEL: @woven(
; CHECK: %e = phi <2 x i32> [ splat (i32 1), %entry ], [ %e2, %loop ]
; CHECK-NEXT: %o = phi <2 x i32> [ splat (i32 1), %entry ], [ %o2, %loop ]
; CHECK-NEXT: %e2 = mul <2 x i32> %e, %u
; CHECK-NEXT: %o2 = add <2 x i32> %o, %u
define <4 x i32> @woven(<2 x i32> %u, i1 %more) {
entry:
  br label %loop
loop:
  %acc = phi <4 x i32> [ splat (i32 1), %entry ], [ %w, %loop ]
  %e = shufflevector <4 x i32> %acc, <4 x i32> poison, <2 x i32> <i32 0, i32 2>
  %o = shufflevector <4 x i32> %acc, <4 x i32> poison, <2 x i32> <i32 1, i32 3>
  %e2 = mul <2 x i32> %e, %u
  %o2 = add <2 x i32> %o, %u
  %w = shufflevector <2 x i32> %e2, <2 x i32> %o2, <4 x i32> <i32 0, i32 2, i32 1, i32 3>
  br i1 %more, label %loop, label %done
done:
  ret <4 x i32> %w
}

; CHECK-LABEL: @whole_vector_is_needed(
; CHECK: %p = phi <2 x i16>
; CHECK-NOT: phi
; CHECK: ret
define <2 x i16> @whole_vector_is_needed(<2 x i16> %v, i16 %n) {
entry:
  br label %loop
loop:
  %p = phi <2 x i16> [ %v, %entry ], [ %q, %loop ]
  %e = extractelement <2 x i16> %p, i64 1
  %q = add <2 x i16> %p, <i16 3, i16 5>
  %go = icmp ult i16 %e, %n
  br i1 %go, label %loop, label %done
done:
  ret <2 x i16> %q
}
