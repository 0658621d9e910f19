; Fields of structures, as the loop vectorizer leaves them.
; RUN: %opt -mtriple=x86_64 -passes=lanefold -S %s | FileCheck %s

; CHECK-LABEL: @shifted_field
; CHECK: [[WIDE:%.*]] = bitcast <16 x i16> {{%.*}} to <8 x i32>
; CHECK-NEXT: lshr <8 x i32> [[WIDE]], splat (i32 4)
define <8 x i32> @shifted_field(<16 x i16> %a) "target-cpu"="x86-64-v3" "target-features"="+avx2" {
  %field = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %part = lshr <8 x i16> %field, splat (i16 4)
  %r = zext <8 x i16> %part to <8 x i32>
  ret <8 x i32> %r
}

; CHECK-LABEL: @every_fourth_byte
; CHECK-COUNT-2: load <8 x i8>
; CHECK-NOT: insertelement
define void @every_fourth_byte(ptr %p, ptr %q, i1 %again) "target-cpu"="x86-64-v2" "target-features"="+sse4.2" {
entry:
  br label %loop
loop:
  %p0 = getelementptr inbounds i8, ptr %p, i64 0
  %x0 = load i8, ptr %p0
  %v0 = insertelement <4 x i8> poison, i8 %x0, i64 0
  %p1 = getelementptr inbounds i8, ptr %p, i64 4
  %x1 = load i8, ptr %p1
  %v1 = insertelement <4 x i8> %v0, i8 %x1, i64 1
  %p2 = getelementptr inbounds i8, ptr %p, i64 8
  %x2 = load i8, ptr %p2
  %v2 = insertelement <4 x i8> %v1, i8 %x2, i64 2
  %p3 = getelementptr inbounds i8, ptr %p, i64 12
  %x3 = load i8, ptr %p3
  %v3 = insertelement <4 x i8> %v2, i8 %x3, i64 3
  store <4 x i8> %v3, ptr %q
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @every_eighth_byte
; CHECK-COUNT-8: insertelement
define void @every_eighth_byte(ptr %p, ptr %q, i1 %again) "target-cpu"="x86-64-v2" "target-features"="+sse4.2" {
entry:
  br label %loop
loop:
  %p0 = getelementptr inbounds i8, ptr %p, i64 0
  %x0 = load i8, ptr %p0
  %v0 = insertelement <8 x i8> poison, i8 %x0, i64 0
  %p1 = getelementptr inbounds i8, ptr %p, i64 8
  %x1 = load i8, ptr %p1
  %v1 = insertelement <8 x i8> %v0, i8 %x1, i64 1
  %p2 = getelementptr inbounds i8, ptr %p, i64 16
  %x2 = load i8, ptr %p2
  %v2 = insertelement <8 x i8> %v1, i8 %x2, i64 2
  %p3 = getelementptr inbounds i8, ptr %p, i64 24
  %x3 = load i8, ptr %p3
  %v3 = insertelement <8 x i8> %v2, i8 %x3, i64 3
  %p4 = getelementptr inbounds i8, ptr %p, i64 32
  %x4 = load i8, ptr %p4
  %v4 = insertelement <8 x i8> %v3, i8 %x4, i64 4
  %p5 = getelementptr inbounds i8, ptr %p, i64 40
  %x5 = load i8, ptr %p5
  %v5 = insertelement <8 x i8> %v4, i8 %x5, i64 5
  %p6 = getelementptr inbounds i8, ptr %p, i64 48
  %x6 = load i8, ptr %p6
  %v6 = insertelement <8 x i8> %v5, i8 %x6, i64 6
  %p7 = getelementptr inbounds i8, ptr %p, i64 56
  %x7 = load i8, ptr %p7
  %v7 = insertelement <8 x i8> %v6, i8 %x7, i64 7
  store <8 x i8> %v7, ptr %q
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @one_field_unchanged
; CHECK-NOT: shufflevector
; CHECK: xor <16 x i16> {{%.*}}, <i16 255, i16 0, i16 255, i16 0,
; CHECK-NOT: shufflevector
; CHECK: ret
define <16 x i16> @one_field_unchanged(<16 x i16> %a) "target-cpu"="x86-64-v3" "target-features"="+avx2" {
  %even = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %odd = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %flipped = xor <8 x i16> %even, splat (i16 255)
  %r = shufflevector <8 x i16> %flipped, <8 x i16> %odd, <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11, i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  ret <16 x i16> %r
}

; CHECK-LABEL: @conjugate
; CHECK-NEXT: mul <16 x i16> %a, <i16 1, i16 -1, i16 1, i16 -1,
; CHECK-NEXT: ret
define <16 x i16> @conjugate(<16 x i16> %a) "target-cpu"="x86-64-v3" "target-features"="+avx2" {
  %real = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %imaginary = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %negated = sub <8 x i16> zeroinitializer, %imaginary
  %r = shufflevector <8 x i16> %real, <8 x i16> %negated, <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11, i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  ret <16 x i16> %r
}

; CHECK-LABEL: @field_as_float
; CHECK: sitofp <8 x i32>
define <8 x float> @field_as_float(<32 x i8> %a) "target-cpu"="x86-64-v3" "target-features"="+avx2" {
  %field = shufflevector <32 x i8> %a, <32 x i8> poison, <8 x i32> <i32 0, i32 4, i32 8, i32 12, i32 16, i32 20, i32 24, i32 28>
  %r = uitofp <8 x i8> %field to <8 x float>
  ret <8 x float> %r
}

; CHECK-LABEL: @signed_field_as_float(
; CHECK: ashr <8 x i32> {{.*}}, splat (i32 16)
; CHECK-NEXT: sitofp <8 x i32>
define void @signed_field_as_float(ptr %p, i64 %n) "target-cpu"="x86-64-v3" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr <8 x float>, ptr %p, i64 %i
  %a = load <16 x i16>, ptr %at
  %field = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %r = sitofp <8 x i16> %field to <8 x float>
  store <8 x float> %r, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @signed_field_in_place(
; CHECK: ashr <8 x i32> {{.*}}, splat (i32 16)
; CHECK-NOT: sext
define <8 x i32> @signed_field_in_place(<16 x i16> %a) "target-cpu"="x86-64-v3" {
  %field = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %r = sext <8 x i16> %field to <8 x i32>
  ret <8 x i32> %r
}

; CHECK-LABEL: @byte_pairs(
; CHECK-DAG: [[A:%.*]] = zext <8 x i8> %a to <8 x i16>
; CHECK-DAG: [[B:%.*]] = sext <8 x i8> %b to <8 x i16>
; CHECK: [[PAIRS:%.*]] = call <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16> [[A]], <8 x i16> [[B]])
; CHECK-NEXT: add <4 x i32> %sum, [[PAIRS]]
define <4 x i32> @byte_pairs(<4 x i32> %sum, <8 x i8> %a, <8 x i8> %b) "target-cpu"="x86-64-v2" {
  %a0 = shufflevector <8 x i8> %a, <8 x i8> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %a1 = shufflevector <8 x i8> %a, <8 x i8> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %b0 = shufflevector <8 x i8> %b, <8 x i8> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %b1 = shufflevector <8 x i8> %b, <8 x i8> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %x0 = zext <4 x i8> %a0 to <4 x i32>
  %x1 = zext <4 x i8> %a1 to <4 x i32>
  %y0 = sext <4 x i8> %b0 to <4 x i32>
  %y1 = sext <4 x i8> %b1 to <4 x i32>
  %even = mul <4 x i32> %y0, %x0
  %odd = mul <4 x i32> %x1, %y1
  %half = add <4 x i32> %sum, %even
  %r = add <4 x i32> %half, %odd
  ret <4 x i32> %r
}
