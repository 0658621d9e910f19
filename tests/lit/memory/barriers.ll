; Two neighbouring loads become one, unless something stands in the way.
; RUN: %opt -passes=lanefold -S %s | FileCheck %s
target datalayout = "e-p3:16:16"
target triple = "x86_64-unknown-linux-gnu"

declare void @unknown()
declare void @only_reads() memory(read) nounwind willreturn

; CHECK-LABEL: @plain(
; CHECK: %r = load <2 x i32>, ptr %p, align 4
define <2 x i32> @plain(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @store_may_alias(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @store_may_alias(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  store i8 0, ptr %other
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @store_to_other_object(
; CHECK: %r = load <2 x i32>, ptr %p, align 4
define <2 x i32> @store_to_other_object(ptr noalias %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  store i8 0, ptr %other
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @store_into_first(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @store_into_first(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  %last = getelementptr i8, ptr %p, i64 3
  store i8 0, ptr %last
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @store_before_first(
; CHECK: %r = load <2 x i32>, ptr %p, align 4
define <2 x i32> @store_before_first(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  %below = getelementptr i8, ptr %p, i64 -1
  store i8 0, ptr %below
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @call(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @call(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  call void @unknown()
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @call_that_reads(
; CHECK: %r = load <2 x i32>, ptr %p, align 4
define <2 x i32> @call_that_reads(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  call void @only_reads()
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @fence(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @fence(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  fence acquire
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @other_block(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @other_block(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  br label %next
next:
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @volatile(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @volatile(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load volatile i32, ptr %p, align 4
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @atomic(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @atomic(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load atomic i32, ptr %p unordered, align 4
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @nontemporal(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @nontemporal(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4, !nontemporal !{i32 1}
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @sanitized(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @sanitized(ptr %p, ptr %other) sanitize_address {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 4
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @other_object(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @other_object(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %other, align 4
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @lanes_overlap(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @lanes_overlap(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 3
  %x = load i32, ptr %p, align 4
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @address_space(
; CHECK: %r = load <2 x i32>, ptr addrspace(1) %p
define <2 x i32> @address_space(ptr addrspace(1) %p) {
  %q = getelementptr i8, ptr addrspace(1) %p, i32 4
  %x = load i32, ptr addrspace(1) %p, align 4
  %y = load i32, ptr addrspace(1) %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @narrow_offsets(
; CHECK-NOT: load <
; CHECK: ret
define <2 x i32> @narrow_offsets(ptr addrspace(3) %p) {
  %q = getelementptr i8, ptr addrspace(3) %p, i32 4
  %x = load i32, ptr addrspace(3) %p, align 4
  %y = load i32, ptr addrspace(3) %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @metadata_is_dropped(
; CHECK: %r = load <2 x i32>, ptr %p, align 8{{$}}
define <2 x i32> @metadata_is_dropped(ptr %p, ptr %other) {
  %q = getelementptr i8, ptr %p, i32 4
  %x = load i32, ptr %p, align 8, !noundef !{}
  %y = load i32, ptr %q, align 4
  %v = insertelement <2 x i32> poison, i32 %x, i64 0
  %r = insertelement <2 x i32> %v, i32 %y, i64 1
  ret <2 x i32> %r
}
