; RUN: %opt -passes=lanefold -mtriple=aarch64-linux-gnu -S %s | llc -O3 | FileCheck %s
; RUN: %opt -passes=lanefold -mtriple=x86_64-linux-gnu -mcpu=x86-64-v3 -S %s | FileCheck %s --check-prefix=X86

; Three fields become four. One shuffle could do it, but not as well.
; CHECK-LABEL: add_a_field:
; CHECK: ld3
; CHECK: st4
define void @add_a_field(ptr %from, ptr %to) {
  %in = load <12 x i32>, ptr %from
  %r = shufflevector <12 x i32> %in, <12 x i32> poison, <4 x i32> <i32 0, i32 3, i32 6, i32 9>
  %g = shufflevector <12 x i32> %in, <12 x i32> poison, <4 x i32> <i32 1, i32 4, i32 7, i32 10>
  %b = shufflevector <12 x i32> %in, <12 x i32> poison, <4 x i32> <i32 2, i32 5, i32 8, i32 11>
  %rg = shufflevector <4 x i32> %r, <4 x i32> %g, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %ba = shufflevector <4 x i32> %b, <4 x i32> splat (i32 1), <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %out = shufflevector <8 x i32> %rg, <8 x i32> %ba, <16 x i32> <i32 0, i32 4, i32 8, i32 12, i32 1, i32 5, i32 9, i32 13, i32 2, i32 6, i32 10, i32 14, i32 3, i32 7, i32 11, i32 15>
  store <16 x i32> %out, ptr %to
  ret void
}

; x86 has no such load or store, so there the fields are better left together.
; CHECK-LABEL: scale_pairs:
; CHECK: ld2
; CHECK: st2
; X86-LABEL: @scale_pairs(
; X86: %out = mul <8 x i32> %in,
define void @scale_pairs(ptr %p, <4 x i32> %by) {
  %in = load <8 x i32>, ptr %p
  %even = shufflevector <8 x i32> %in, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %odd = shufflevector <8 x i32> %in, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %x = mul <4 x i32> %even, %by
  %y = mul <4 x i32> %odd, %by
  %out = shufflevector <4 x i32> %x, <4 x i32> %y, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  store <8 x i32> %out, ptr %p
  ret void
}
