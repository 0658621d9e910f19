; Each of these has a rewrite that the rules allow, and that would not shorten its machine code.
; RUN: opt -S -mtriple=x86_64 %s -o %t.before
; RUN: %opt -S -mtriple=x86_64 -passes=lanefold %s | diff %t.before -

; Two chains of inserts and a join are already what the backend wants.
define <4 x float> @joined_inserts(float %a, float %b, <2 x float> %high) "target-cpu"="x86-64-v3" {
  %x = insertelement <4 x float> poison, float %a, i64 0
  %y = insertelement <4 x float> %x, float %b, i64 1
  %w = shufflevector <2 x float> %high, <2 x float> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %r = shufflevector <4 x float> %y, <4 x float> %w, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  ret <4 x float> %r
}

; A wider load could no longer be part of the broadcast.
define <2 x float> @broadcast_load(ptr dereferenceable(8) %p, <2 x float> %a) nofree nosync "target-cpu"="x86-64-v4" {
  %x = load float, ptr %p
  %v = insertelement <2 x float> poison, float %x, i64 0
  %s = shufflevector <2 x float> %v, <2 x float> poison, <2 x i32> zeroinitializer
  %r = fmul <2 x float> %s, %a
  ret <2 x float> %r
}

; On one condition it would branch.
define <2 x float> @select_by_mask(i1 %c, <2 x float> %a, <2 x float> %b) "target-cpu"="x86-64-v2" {
  %v = insertelement <2 x i1> poison, i1 %c, i64 0
  %s = shufflevector <2 x i1> %v, <2 x i1> poison, <2 x i32> zeroinitializer
  %r = select <2 x i1> %s, <2 x float> %a, <2 x float> %b
  ret <2 x float> %r
}

; Each load is part of its extension, and could not be part of a shuffle.
define <8 x i16> @extended_loads(ptr %p, ptr %q) "target-cpu"="x86-64-v3" {
  %a = load <8 x i8>, ptr %p
  %b = load <8 x i8>, ptr %q
  %x = zext <8 x i8> %a to <8 x i16>
  %y = zext <8 x i8> %b to <8 x i16>
  %r = shufflevector <8 x i16> %x, <8 x i16> %y, <8 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11>
  ret <8 x i16> %r
}

; The backend sees this shift itself.
define <16 x i16> @field_in_place(<32 x i8> %a) "target-cpu"="x86-64-v4" {
  %s = shufflevector <32 x i8> %a, <32 x i8> poison, <16 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15, i32 17, i32 19, i32 21, i32 23, i32 25, i32 27, i32 29, i32 31>
  %r = zext <16 x i8> %s to <16 x i16>
  ret <16 x i16> %r
}
