; Each correction beside the machine code that it stands for.
; RUN: llc -O3 -mtriple=x86_64 -mcpu=x86-64-v3 %s -o - | FileCheck %s
; RUN: %opt -mtriple=x86_64 -mcpu=x86-64-v3 -passes='lanefold<only=reverse_twice>' -pass-remarks-analysis=lanefold -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PRICE

; CHECK-LABEL: splat_of_load:
; CHECK: vbroadcastss (%rdi), %xmm0
; CHECK-NEXT: ret
; PRICE: shufflevector in splat_of_load costs 0 to 0
define <4 x i32> @splat_of_load(ptr %p) nounwind {
  %x = load i32, ptr %p
  %v = insertelement <4 x i32> poison, i32 %x, i64 0
  %r = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  ret <4 x i32> %r
}

; CHECK-LABEL: under_truncation:
; CHECK: vpermps
; CHECK-NOT: {{vshuf|vperm}}
; CHECK: ret
; PRICE: shufflevector in under_truncation costs 0 to
define <4 x i32> @under_truncation(<4 x i64> %a) nounwind {
  %s = shufflevector <4 x i64> %a, <4 x i64> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %r = trunc <4 x i64> %s to <4 x i32>
  ret <4 x i32> %r
}

; The backend merges these whatever the mask, so the pass may too.
; RUN: %opt -mtriple=x86_64 -mcpu=x86-64-v3 -passes=lanefold -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=MERGED < %t.ll
; RUN: llc -O3 %t.ll -o - | FileCheck %s
; MERGED-LABEL: @merged_anyway(
; MERGED-NEXT: shufflevector
; MERGED-NEXT: ret
; CHECK-LABEL: merged_anyway:
; CHECK-COUNT-2: vpshufb
; CHECK-NEXT: vpor
; CHECK-NEXT: ret
define <16 x i8> @merged_anyway(<16 x i8> %a, <16 x i8> %b) nounwind {
  %s = shufflevector <16 x i8> %a, <16 x i8> %b, <16 x i32> <i32 0, i32 17, i32 9, i32 3, i32 30, i32 2, i32 2, i32 21, i32 8, i32 4, i32 19, i32 27, i32 5, i32 1, i32 16, i32 7>
  %r = shufflevector <16 x i8> %s, <16 x i8> poison, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  ret <16 x i8> %r
}

; CHECK-LABEL: saturating_pack:
; CHECK-NOT: vpm{{in|ax}}
; CHECK: vpackuswb
; PRICE-DAG: call llvm.smax.v16i16 in saturating_pack costs 0 to 0
; PRICE-DAG: call llvm.umin.v16i16 in saturating_pack costs 0 to 0
define <16 x i8> @saturating_pack(<16 x i16> %a) nounwind {
  %low = call <16 x i16> @llvm.smax(<16 x i16> %a, <16 x i16> zeroinitializer)
  %high = call <16 x i16> @llvm.umin(<16 x i16> %low, <16 x i16> splat (i16 255))
  %r = trunc <16 x i16> %high to <16 x i8>
  ret <16 x i8> %r
}

; CHECK-LABEL: sum_of_two_products:
; CHECK-NOT: vpmovsx
; CHECK: vpmaddwd
; PRICE: sext in sum_of_two_products costs 0 to
define <4 x i32> @sum_of_two_products(<8 x i16> %a) nounwind {
  %even = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %odd = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %x = sext <4 x i16> %even to <4 x i32>
  %y = sext <4 x i16> %odd to <4 x i32>
  %xx = mul <4 x i32> %x, %x
  %yy = mul <4 x i32> %y, %y
  %r = add <4 x i32> %xx, %yy
  ret <4 x i32> %r
}

; CHECK-LABEL: shift_by_immediate:
; CHECK: vpsrad $3
; CHECK-NEXT: ret
; PRICE: ashr in shift_by_immediate costs 1 to 1
define <8 x i32> @shift_by_immediate(<8 x i32> %a) nounwind {
  %r = ashr <8 x i32> %a, splat (i32 3)
  ret <8 x i32> %r
}

; CHECK-LABEL: control_before_loop:
; CHECK: vmovdqa {{.*}}LCPI
; CHECK: # %loop
; CHECK: vpshufb %
; PRICE: shufflevector in control_before_loop costs 1 to 2
define void @control_before_loop(ptr %p, i1 %again) nounwind {
  br label %loop
loop:
  %a = load volatile <16 x i8>, ptr %p
  %r = shufflevector <16 x i8> %a, <16 x i8> zeroinitializer, <16 x i32> <i32 3, i32 16, i32 9, i32 16, i32 1, i32 16, i32 7, i32 16, i32 0, i32 16, i32 2, i32 16, i32 8, i32 16, i32 5, i32 16>
  store volatile <16 x i8> %r, ptr %p
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: folded_load:
; CHECK: vpaddd (%rdi), %xmm0, %xmm0
; CHECK-NEXT: ret
; PRICE: load in folded_load costs 0 to 1
define <4 x i32> @folded_load(ptr %p, <4 x i32> %a) nounwind {
  %v = load <4 x i32>, ptr %p, align 1
  %r = add <4 x i32> %v, %a
  ret <4 x i32> %r
}

; CHECK-LABEL: average:
; CHECK: vpavgb
; CHECK-NEXT: ret
; PRICE: zext in average costs 0 to
define <16 x i8> @average(<16 x i8> %a, <16 x i8> %b) nounwind {
  %x = zext <16 x i8> %a to <16 x i16>
  %y = zext <16 x i8> %b to <16 x i16>
  %up = add <16 x i16> %x, splat (i16 1)
  %sum = add <16 x i16> %up, %y
  %half = lshr <16 x i16> %sum, splat (i16 1)
  %r = trunc <16 x i16> %half to <16 x i8>
  ret <16 x i8> %r
}

; CHECK-LABEL: truncating_store:
; CHECK: vpmovdw %ymm0, (%rdi)
; PRICE: trunc in truncating_store costs 0 to
define void @truncating_store(ptr %p, <8 x i32> %a) nounwind "target-cpu"="x86-64-v4" "target-features"="+avx512vl,+avx512bw" {
  %r = trunc <8 x i32> %a to <8 x i16>
  store <8 x i16> %r, ptr %p
  ret void
}

; CHECK-LABEL: float_select:
; CHECK: test
; CHECK-NEXT: j
; PRICE: select in float_select costs 1 to 4
define float @float_select(i1 %c, float %a, <4 x float> %v) nounwind {
  %b = extractelement <4 x float> %v, i64 0
  %r = select i1 %c, float %a, float %b
  ret float %r
}

; CHECK-LABEL: narrow_product:
; CHECK: vpmaddwd
; CHECK-NEXT: ret
; PRICE: mul in narrow_product costs 1 to 2
define <4 x i32> @narrow_product(<4 x i16> %a, <4 x i16> %b) nounwind {
  %x = sext <4 x i16> %a to <4 x i32>
  %y = sext <4 x i16> %b to <4 x i32>
  %r = mul <4 x i32> %x, %y
  ret <4 x i32> %r
}

; CHECK-LABEL: extended_lane:
; CHECK: vpextrb
; CHECK-NEXT: ret
; PRICE: zext in extended_lane costs 0 to 1
define i32 @extended_lane(<16 x i8> %v) nounwind {
  %x = extractelement <16 x i8> %v, i64 3
  %r = zext i8 %x to i32
  ret i32 %r
}

; CHECK-LABEL: scalar_magnitude:
; CHECK: {{vpextrd|vextractps}}
; CHECK-NEXT: movl
; CHECK-NEXT: negl
; CHECK-NEXT: cmovsl
; CHECK-NEXT: ret
; PRICE: call llvm.abs.i32 in scalar_magnitude costs 1 to 3
define i32 @scalar_magnitude(<4 x i32> %v) nounwind {
  %x = extractelement <4 x i32> %v, i64 1
  %r = call i32 @llvm.abs.i32(i32 %x, i1 false)
  ret i32 %r
}

; CHECK-LABEL: slide_of_floats:
; CHECK: vxorps
; CHECK-NEXT: vunpckhpd
; CHECK-NEXT: ret
; PRICE: shufflevector in slide_of_floats costs 1 to 2
define <2 x double> @slide_of_floats(<2 x double> %v) nounwind {
  %r = shufflevector <2 x double> %v, <2 x double> zeroinitializer, <2 x i32> <i32 1, i32 2>
  ret <2 x double> %r
}

; Four more registers and four extracts before the loop cost more than it saves.
; MERGED-LABEL: @many_parts(
; MERGED: %p = phi <4 x i64>
define void @many_parts(<4 x i64> %v, ptr %out, i1 %more) {
entry:
  br label %loop
loop:
  %p = phi <4 x i64> [ %v, %entry ], [ %q, %loop ]
  %e0 = extractelement <4 x i64> %p, i64 0
  %a0 = getelementptr i8, ptr %out, i64 %e0
  store volatile i8 0, ptr %a0
  %e1 = extractelement <4 x i64> %p, i64 1
  %a1 = getelementptr i8, ptr %out, i64 %e1
  store volatile i8 0, ptr %a1
  %e2 = extractelement <4 x i64> %p, i64 2
  %a2 = getelementptr i8, ptr %out, i64 %e2
  store volatile i8 0, ptr %a2
  %e3 = extractelement <4 x i64> %p, i64 3
  %a3 = getelementptr i8, ptr %out, i64 %e3
  store volatile i8 0, ptr %a3
  %q = add <4 x i64> %p, splat (i64 4)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: vector_select:
; CHECK: test
; CHECK-NEXT: j
; PRICE: select in vector_select costs 2 to 5
define <4 x float> @vector_select(i1 %c, <4 x float> %a, <4 x float> %b) nounwind {
  %r = select i1 %c, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}

; CHECK-LABEL: product_of_small_numbers:
; CHECK: vpmaddwd
; PRICE: mul in product_of_small_numbers costs 1 to
define <8 x i32> @product_of_small_numbers(<8 x i8> %a) nounwind {
  %x = zext <8 x i8> %a to <8 x i32>
  %r = mul <8 x i32> %x, splat (i32 77)
  ret <8 x i32> %r
}

; CHECK-LABEL: product_of_halves:
; CHECK: vpmuludq
; CHECK-NEXT: ret
; PRICE: mul in product_of_halves costs 1 to
define <4 x i64> @product_of_halves(<4 x i64> %a, <4 x i64> %b) nounwind {
  %x = lshr <4 x i64> %a, splat (i64 32)
  %y = lshr <4 x i64> %b, splat (i64 32)
  %r = mul <4 x i64> %x, %y
  ret <4 x i64> %r
}

; CHECK-LABEL: shift_by_splat:
; CHECK: pslld %xmm1, %xmm0
; CHECK-NEXT: ret
; PRICE: shl in shift_by_splat costs 1 to 17
define <4 x i32> @shift_by_splat(<4 x i32> %a, i32 %n) nounwind "target-cpu"="x86-64" {
  %v = insertelement <4 x i32> poison, i32 %n, i64 0
  %s = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> zeroinitializer
  %r = shl <4 x i32> %a, %s
  ret <4 x i32> %r
}

; CHECK-LABEL: field_in_place:
; CHECK: vpsrld $16
; CHECK-NEXT: ret
; PRICE-DAG: zext in field_in_place costs 1 to
; PRICE-DAG: shufflevector in field_in_place costs 0 to
define <8 x i32> @field_in_place(<16 x i16> %a) nounwind {
  %s = shufflevector <16 x i16> %a, <16 x i16> poison, <8 x i32> <i32 1, i32 3, i32 5, i32 7, i32 9, i32 11, i32 13, i32 15>
  %r = zext <8 x i16> %s to <8 x i32>
  ret <8 x i32> %r
}

; CHECK-LABEL: negated_factor:
; CHECK-NOT: xor
; CHECK: vfnmadd
; PRICE: fneg in negated_factor costs 0 to
define float @negated_factor(<4 x float> %v, float %b, float %c) nounwind {
  %a = extractelement <4 x float> %v, i64 0
  %n = fneg float %a
  %r = call float @llvm.fmuladd.f32(float %n, float %b, float %c)
  ret float %r
}
