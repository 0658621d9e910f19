; %ra is never poison only because of the call after it. That is no longer so once it is moved above @may_exit.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s
; CHECK-NOT: = and
; CHECK: = select
; CHECK: call void @may_exit
target triple = "x86_64-unknown-linux-gnu"
declare void @may_exit(<4 x i1>, <4 x i1>)
declare void @need(<4 x i1> noundef)
define void @f(<4 x i1> %c, <4 x i1> %a) {
  %rc = shufflevector <4 x i1> %c, <4 x i1> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %s = select <4 x i1> %c, <4 x i1> %a, <4 x i1> zeroinitializer
  %r = shufflevector <4 x i1> %s, <4 x i1> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  call void @may_exit(<4 x i1> %r, <4 x i1> %rc)
  %ra = shufflevector <4 x i1> %a, <4 x i1> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  call void @need(<4 x i1> %ra)
  ret void
}

; Here the call has been made before.
; CHECK-LABEL: @known_before(
; CHECK: = and
define void @known_before(<4 x i1> %c, <4 x i1> %a) {
  call void @need(<4 x i1> %a)
  %s = select <4 x i1> %c, <4 x i1> %a, <4 x i1> zeroinitializer
  call void @may_exit(<4 x i1> %s, <4 x i1> %c)
  ret void
}
