; RUN: %opt -passes=lanefold -mcpu=x86-64-v3 -S %s | FileCheck %s
; UNSUPPORTED: other-release
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @every_second(
; CHECK-NEXT: %[[LOW:.*]] = load <4 x float>, ptr %p, align 4
; CHECK-NEXT: %[[AT:.*]] = getelementptr i8, ptr %p, i64 12
; CHECK-NEXT: %[[HIGH:.*]] = load <4 x float>, ptr %[[AT]], align 4
; CHECK-NEXT: shufflevector <4 x float> %[[LOW]], <4 x float> %[[HIGH]], <4 x i32> <i32 0, i32 2, i32 5, i32 7>
define <4 x float> @every_second(ptr %p) {
  %x0 = load float, ptr %p
  %v0 = insertelement <4 x float> poison, float %x0, i64 0
  %p1 = getelementptr float, ptr %p, i64 2
  %x1 = load float, ptr %p1
  %v1 = insertelement <4 x float> %v0, float %x1, i64 1
  %p2 = getelementptr float, ptr %p, i64 4
  %x2 = load float, ptr %p2
  %v2 = insertelement <4 x float> %v1, float %x2, i64 2
  %p3 = getelementptr float, ptr %p, i64 6
  %x3 = load float, ptr %p3
  %v3 = insertelement <4 x float> %v2, float %x3, i64 3
  ret <4 x float> %v3
}

; CHECK-LABEL: @safe_to_read_on(
; CHECK-NEXT: load <8 x float>, ptr %p
; CHECK-NEXT: <i32 0, i32 2, i32 4, i32 6>
define <4 x float> @safe_to_read_on(ptr dereferenceable(32) %p) {
  %x0 = load float, ptr %p
  %v0 = insertelement <4 x float> poison, float %x0, i64 0
  %p1 = getelementptr float, ptr %p, i64 2
  %x1 = load float, ptr %p1
  %v1 = insertelement <4 x float> %v0, float %x1, i64 1
  %p2 = getelementptr float, ptr %p, i64 4
  %x2 = load float, ptr %p2
  %v2 = insertelement <4 x float> %v1, float %x2, i64 2
  %p3 = getelementptr float, ptr %p, i64 6
  %x3 = load float, ptr %p3
  %v3 = insertelement <4 x float> %v2, float %x3, i64 3
  ret <4 x float> %v3
}

; CHECK-LABEL: @one_lane(
; CHECK-NEXT: %[[AT:.*]] = getelementptr i8, ptr %p, i64 8
; CHECK-NEXT: %r = load i32, ptr %[[AT]], align 8
define i32 @one_lane(ptr %p) {
  %v = load <4 x i32>, ptr %p, align 16
  %r = extractelement <4 x i32> %v, i64 2
  ret i32 %r
}

; CHECK-LABEL: @halves(
; CHECK-NEXT: %r = load <8 x i32>, ptr %p, align 16
define <8 x i32> @halves(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 16
  %a = load <4 x i32>, ptr %p
  %b = load <4 x i32>, ptr %q
  %r = shufflevector <4 x i32> %a, <4 x i32> %b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x i32> %r
}

; CHECK-LABEL: @store_one_lane(
; CHECK-NEXT: %[[AT:.*]] = getelementptr i8, ptr %p, i64 8
; CHECK-NEXT: store i16 %x, ptr %[[AT]], align 2
; CHECK-NEXT: ret
define void @store_one_lane(ptr %p, i16 %x) {
  %v = load <6 x i16>, ptr %p, align 2
  %i = insertelement <6 x i16> %v, i16 %x, i64 4
  store <6 x i16> %i, ptr %p, align 2
  ret void
}

; CHECK-LABEL: @x86_mask_all_off(
; CHECK-NEXT: ret void
define void @x86_mask_all_off(ptr %p, <4 x float> %v) {
  call void @llvm.x86.avx.maskstore.ps(ptr %p, <4 x i32> splat (i32 1), <4 x float> %v)
  ret void
}

; With no lane on, the pointer need not be aligned.
; CHECK-LABEL: @any_mask(
; CHECK-NEXT: %[[V:.*]] = load <4 x float>, ptr %p, align 1
; CHECK-NEXT: select <4 x i1> %on, <4 x float> %[[V]], <4 x float> %other
define <4 x float> @any_mask(ptr dereferenceable(16) %p, <4 x i1> %on, <4 x float> %other) "target-cpu"="x86-64-v2" {
  %r = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 16 %p, <4 x i1> %on, <4 x float> %other)
  ret <4 x float> %r
}

; CHECK-LABEL: @lane_of_addresses(
; CHECK-NEXT: %[[K:.*]] = extractelement <3 x i64> %i, i64 1
; CHECK-NEXT: %r = getelementptr inbounds [2 x i8], ptr %p, i64 %[[K]]
define ptr @lane_of_addresses(ptr %p, <3 x i64> %i) {
  %g = getelementptr inbounds i16, ptr %p, <3 x i64> %i
  %r = extractelement <3 x ptr> %g, i64 1
  ret ptr %r
}
