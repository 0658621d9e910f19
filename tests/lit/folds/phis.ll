; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @predecessor_twice(
; CHECK: %[[V:.*]] = phi <2 x ptr addrspace(3)> [ %a, %entry ], [ %b, %other ], [ %a, %entry ]
; CHECK-NEXT: %r = extractelement <2 x ptr addrspace(3)> %[[V]], i32 1
define ptr addrspace(3) @predecessor_twice(i32 %c, <2 x ptr addrspace(3)> %a, <2 x ptr addrspace(3)> %b) {
entry:
  %x = extractelement <2 x ptr addrspace(3)> %a, i32 1
  switch i32 %c, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  %y = extractelement <2 x ptr addrspace(3)> %b, i32 1
  br label %join
join:
  %r = phi ptr addrspace(3) [ %x, %entry ], [ %y, %other ], [ %x, %entry ]
  ret ptr addrspace(3) %r
}

; CHECK-LABEL: @after_landing_pad(
; CHECK: %[[V:.*]] = phi <2 x i8> [ %a, %entry ], [ %b, %second ]
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: %r = shufflevector <2 x i8> %[[V]]
define <2 x i8> @after_landing_pad(<2 x i8> %a, <2 x i8> %b) personality ptr @personality {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  invoke void @may_throw() to label %second unwind label %pad
second:
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret <2 x i8> %a
pad:
  %r = phi <2 x i8> [ %x, %entry ], [ %y, %second ]
  %caught = landingpad { ptr, i32 } cleanup
  ret <2 x i8> %r
}

; CHECK-LABEL: @different_masks(
; CHECK: %r = phi <2 x i8> [ %x, %entry ], [ %y, %other ]
define <2 x i8> @different_masks(i1 %c, <2 x i8> %a, <2 x i8> %b) {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  br i1 %c, label %other, label %join
other:
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 1>
  br label %join
join:
  %r = phi <2 x i8> [ %x, %entry ], [ %y, %other ]
  ret <2 x i8> %r
}

; After the phis, %k would be the next trip's index.
; CHECK-LABEL: @index_from_the_same_block(
; CHECK: %r = phi i8 [ 0, %entry ], [ %x, %left ], [ %y, %right ]
define i8 @index_from_the_same_block(i1 %c, i1 %stop, <4 x i8> %a, <4 x i8> %b) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %left ], [ %next, %right ]
  %r = phi i8 [ 0, %entry ], [ %x, %left ], [ %y, %right ]
  %next = add i32 %k, 1
  br i1 %c, label %left, label %right
left:
  %x = extractelement <4 x i8> %a, i32 %k
  br label %loop
right:
  %y = extractelement <4 x i8> %b, i32 %k
  br i1 %stop, label %done, label %loop
done:
  ret i8 %r
}

declare void @may_throw()
declare i32 @personality(...)
