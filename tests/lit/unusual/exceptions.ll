; New instructions go where they may: after an invoke's edge, after a landing pad, and never into
; a block that holds only a catchswitch.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s

declare <2 x i8> @make()
declare void @use(<2 x i8>)
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @result_of_invoke(
; CHECK: ret <2 x i8> %v
define <2 x i8> @result_of_invoke() personality ptr @__gxx_personality_v0 {
  %v = invoke <2 x i8> @make() to label %ok unwind label %pad
ok:
  %x = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %y = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %y
pad:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

; CHECK-LABEL: @phi_in_landing_pad(
; CHECK: phi <2 x i8> [ %a, %entry ], [ %b, %next ]
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: shufflevector
define <2 x i8> @phi_in_landing_pad(<2 x i8> %a, <2 x i8> %b) personality ptr @__gxx_personality_v0 {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  invoke void @use(<2 x i8> %a) to label %next unwind label %pad
next:
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  invoke void @use(<2 x i8> %b) to label %done unwind label %pad
done:
  ret <2 x i8> %a
pad:
  %p = phi <2 x i8> [ %x, %entry ], [ %y, %next ]
  %l = landingpad { ptr, i32 } cleanup
  ret <2 x i8> %p
}

; CHECK-LABEL: @phi_before_catchswitch(
; CHECK: phi <2 x i8> [ %x, %entry ], [ %y, %next ]
; CHECK-NEXT: catchswitch
define <2 x i8> @phi_before_catchswitch(<2 x i8> %a, <2 x i8> %b) personality ptr @__CxxFrameHandler3 {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  invoke void @use(<2 x i8> %a) to label %next unwind label %dispatch
next:
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  invoke void @use(<2 x i8> %b) to label %done unwind label %dispatch
done:
  ret <2 x i8> %a
dispatch:
  %p = phi <2 x i8> [ %x, %entry ], [ %y, %next ]
  %s = catchswitch within none [label %handler] unwind to caller
handler:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %c to label %caught
caught:
  ret <2 x i8> %p
}

; One predecessor on two edges must keep one value for both.
; CHECK-LABEL: @repeated_edge(
; CHECK: phi <2 x i8> [ [[A:%[a-z]+]], %entry ], [ [[A]], %entry ]
define <2 x i8> @repeated_edge(<2 x i8> %a, <2 x i8> %b, i8 %k) {
entry:
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  switch i8 %k, label %other [i8 0, label %join
                              i8 1, label %join]
other:
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  br label %join
join:
  %p = phi <2 x i8> [ %x, %entry ], [ %x, %entry ], [ %y, %other ]
  ret <2 x i8> %p
}
