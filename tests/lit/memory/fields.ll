; Fields that are loaded one by one, and that a tree puts together again.
; RUN: %opt -mtriple=x86_64 -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @one_load(
; CHECK: load <8 x i32>
; CHECK-NEXT: shl <8 x i32>
; CHECK-NEXT: store
define void @one_load(ptr %p, ptr %q, ptr noalias %out) #0 {
  %xp0 = getelementptr i8, ptr %p, i64 0
  %x0 = load i32, ptr %xp0
  %xv0 = insertelement <4 x i32> poison, i32 %x0, i64 0
  %xp1 = getelementptr i8, ptr %p, i64 8
  %x1 = load i32, ptr %xp1
  %xv1 = insertelement <4 x i32> %xv0, i32 %x1, i64 1
  %xp2 = getelementptr i8, ptr %p, i64 16
  %x2 = load i32, ptr %xp2
  %xv2 = insertelement <4 x i32> %xv1, i32 %x2, i64 2
  %xp3 = getelementptr i8, ptr %p, i64 24
  %x3 = load i32, ptr %xp3
  %xv3 = insertelement <4 x i32> %xv2, i32 %x3, i64 3
  %xs = shl <4 x i32> %xv3, splat (i32 1)
  %yp0 = getelementptr i8, ptr %p, i64 4
  %y0 = load i32, ptr %yp0
  %yv0 = insertelement <4 x i32> poison, i32 %y0, i64 0
  %yp1 = getelementptr i8, ptr %p, i64 12
  %y1 = load i32, ptr %yp1
  %yv1 = insertelement <4 x i32> %yv0, i32 %y1, i64 1
  %yp2 = getelementptr i8, ptr %p, i64 20
  %y2 = load i32, ptr %yp2
  %yv2 = insertelement <4 x i32> %yv1, i32 %y2, i64 2
  %yp3 = getelementptr i8, ptr %p, i64 28
  %y3 = load i32, ptr %yp3
  %yv3 = insertelement <4 x i32> %yv2, i32 %y3, i64 3
  %ys = shl <4 x i32> %yv3, splat (i32 5)
  %r = shufflevector <4 x i32> %xs, <4 x i32> %ys, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  store <8 x i32> %r, ptr %out
  ret void
}

; The first field must be read before the store.
; CHECK-LABEL: @store_between(
; CHECK: load
; CHECK: store i32 0
; CHECK-NOT: load <8 x i32>
; CHECK: ret
define void @store_between(ptr %p, ptr %q, ptr noalias %out) #0 {
  %xp0 = getelementptr i8, ptr %p, i64 0
  %x0 = load i32, ptr %xp0
  %xv0 = insertelement <4 x i32> poison, i32 %x0, i64 0
  %xp1 = getelementptr i8, ptr %p, i64 8
  %x1 = load i32, ptr %xp1
  %xv1 = insertelement <4 x i32> %xv0, i32 %x1, i64 1
  %xp2 = getelementptr i8, ptr %p, i64 16
  %x2 = load i32, ptr %xp2
  %xv2 = insertelement <4 x i32> %xv1, i32 %x2, i64 2
  %xp3 = getelementptr i8, ptr %p, i64 24
  %x3 = load i32, ptr %xp3
  %xv3 = insertelement <4 x i32> %xv2, i32 %x3, i64 3
  %xs = shl <4 x i32> %xv3, splat (i32 1)
  store i32 0, ptr %q
  %yp0 = getelementptr i8, ptr %p, i64 4
  %y0 = load i32, ptr %yp0
  %yv0 = insertelement <4 x i32> poison, i32 %y0, i64 0
  %yp1 = getelementptr i8, ptr %p, i64 12
  %y1 = load i32, ptr %yp1
  %yv1 = insertelement <4 x i32> %yv0, i32 %y1, i64 1
  %yp2 = getelementptr i8, ptr %p, i64 20
  %y2 = load i32, ptr %yp2
  %yv2 = insertelement <4 x i32> %yv1, i32 %y2, i64 2
  %yp3 = getelementptr i8, ptr %p, i64 28
  %y3 = load i32, ptr %yp3
  %yv3 = insertelement <4 x i32> %yv2, i32 %y3, i64 3
  %ys = shl <4 x i32> %yv3, splat (i32 5)
  %r = shufflevector <4 x i32> %xs, <4 x i32> %ys, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  store <8 x i32> %r, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v3" }
