; Each correction beside the machine code that it stands for.
; RUN: llc -O3 -mtriple=aarch64 %s -o - | FileCheck %s
; RUN: %opt -mtriple=aarch64 -passes='lanefold<only=reverse_twice>' -pass-remarks-analysis=lanefold -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PRICE

; CHECK-LABEL: splat_of_load:
; CHECK: ld1r
; CHECK-NEXT: ret
; PRICE: shufflevector in splat_of_load costs 0 to 0
define <4 x i32> @splat_of_load(ptr %p) nounwind {
  %x = load i32, ptr %p
  %v = insertelement <4 x i32> poison, i32 %x, i64 0
  %r = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  ret <4 x i32> %r
}

; CHECK-LABEL: by_one_lane:
; CHECK-NOT: dup
; CHECK: mul v0.4s, v0.4s, v1.s[1]
; PRICE: shufflevector in by_one_lane costs 0 to 1
define <4 x i32> @by_one_lane(<4 x i32> %a, <4 x i32> %b) nounwind {
  %s = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 1, i32 1, i32 1, i32 1>
  %r = mul <4 x i32> %a, %s
  ret <4 x i32> %r
}

; CHECK-LABEL: high_half:
; CHECK-NOT: ext
; CHECK: ushll2
; PRICE: shufflevector in high_half costs 0 to
define <4 x i32> @high_half(<8 x i16> %a) nounwind {
  %s = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %r = zext <4 x i16> %s to <4 x i32>
  ret <4 x i32> %r
}

; With a phi of vectors, this would take a mask and a bif.
; RUN: %opt -mtriple=aarch64 -passes=lanefold %s | llc -O3 | FileCheck %s
; CHECK-LABEL: scalar_phi:
; CHECK: fcsel
define float @scalar_phi(i1 %c, <2 x float> %a, <2 x float> %b) nounwind {
entry:
  %x = extractelement <2 x float> %a, i64 1
  br i1 %c, label %join, label %other
other:
  %y = extractelement <2 x float> %b, i64 1
  br label %join
join:
  %r = phi float [ %x, %entry ], [ %y, %other ]
  ret float %r
}

; CHECK-LABEL: one_blend:
; CHECK: {{bsl|bit|bif}}
; CHECK-NEXT: ret
; PRICE: select in one_blend costs 1 to 1
define <4 x i32> @one_blend(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) nounwind {
  %less = icmp slt <4 x i32> %b, %c
  %r = select <4 x i1> %less, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}

; CHECK-LABEL: into_zeros:
; CHECK: movi
; CHECK: mov {{v.\.s\[0\]}}
; PRICE: insertelement in into_zeros costs 1 to 2
define <4 x float> @into_zeros(float %x) nounwind {
  %r = insertelement <4 x float> zeroinitializer, float %x, i64 0
  ret <4 x float> %r
}

; CHECK-LABEL: four_bytes:
; CHECK-COUNT-3: mov v{{.}}.b
; PRICE: shufflevector in four_bytes costs {{.}} to {{[5-9]}}
define <4 x i8> @four_bytes(<8 x i8> %a) nounwind {
  %r = shufflevector <8 x i8> %a, <8 x i8> poison, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  ret <4 x i8> %r
}

; CHECK-LABEL: two_truth_values:
; CHECK: fcmgt
; CHECK-NOT: fcm
; CHECK: ret
; PRICE: extractelement in two_truth_values costs 1 to
define i1 @two_truth_values(<4 x float> %a, <4 x float> %b) nounwind {
  %c = fcmp ogt <4 x float> %a, %b
  %x = extractelement <4 x i1> %c, i64 0
  %y = extractelement <4 x i1> %c, i64 2
  %r = xor i1 %x, %y
  ret i1 %r
}

; CHECK-LABEL: narrowed_shift:
; CHECK: shrn
; CHECK-NEXT: ret
; PRICE: trunc in narrowed_shift costs 0 to
define <4 x i16> @narrowed_shift(<4 x i32> %a) nounwind {
  %s = lshr <4 x i32> %a, splat (i32 5)
  %r = trunc <4 x i32> %s to <4 x i16>
  ret <4 x i16> %r
}

; CHECK-LABEL: one_condition:
; CHECK: csetm
; CHECK-NEXT: dup
; PRICE: select in one_condition costs {{.}} to {{[4-9]}}
define <4 x i32> @one_condition(i1 %c, <4 x i32> %a, <4 x i32> %b) nounwind {
  %r = select i1 %c, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}

; CHECK-LABEL: two_copies:
; CHECK: mov v2.16b, v0.16b
; CHECK-COUNT-2: mov v2.s[
; CHECK-NEXT: mov v0.16b, v2.16b
; PRICE: shufflevector in two_copies costs 2 to 4
define <4 x float> @two_copies(<4 x float> %a, <4 x float> %b) nounwind {
  %r = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 7, i32 1, i32 2, i32 2>
  ret <4 x float> %r
}
