@g = global [4 x i16] zeroinitializer, align 8
@h = global i16 0
@table = constant [4 x i8] c"\01\02\04\08"

define i16 @src_forwarded_past_alias(ptr %p, ptr %q, i16 %x) {
  store i16 %x, ptr %p
  store i8 0, ptr %q
  %r = load i16, ptr %p
  ret i16 %r
}
define i16 @tgt_forwarded_past_alias(ptr %p, ptr %q, i16 %x) {
  store i16 %x, ptr %p
  store i8 0, ptr %q
  ret i16 %x
}

define void @src_stores_swapped(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret void
}
define void @tgt_stores_swapped(ptr %p, ptr %q) {
  store i8 2, ptr %q
  store i8 1, ptr %p
  ret void
}

define i16 @src_argument_is_global(ptr %p) {
  store i16 1, ptr @h
  store i16 2, ptr %p
  %r = load i16, ptr @h
  ret i16 %r
}
define i16 @tgt_argument_is_global(ptr %p) {
  store i16 1, ptr @h
  store i16 2, ptr %p
  ret i16 1
}

define void @src_half_dead_store(ptr %p, i16 %x) {
  store i16 %x, ptr %p
  store i8 1, ptr %p
  ret void
}
define void @tgt_half_dead_store(ptr %p, i16 %x) {
  store i8 1, ptr %p
  ret void
}

define void @src_stores_merged_spread_poison(ptr %p, <2 x i16> %v) {
  store <2 x i16> %v, ptr %p
  ret void
}
define void @tgt_stores_merged_spread_poison(ptr %p, <2 x i16> %v) {
  %w = bitcast <2 x i16> %v to i32
  store i32 %w, ptr %p
  ret void
}

define i16 @src_alignment_dropped_undone(ptr %p) {
  %r = load i16, ptr %p, align 2
  ret i16 %r
}
define i16 @tgt_alignment_dropped_undone(ptr %p) {
  %r = load i16, ptr %p, align 4
  ret i16 %r
}

define void @src_load_dropped_undone(ptr %p) {
  ret void
}
define void @tgt_load_dropped_undone(ptr %p) {
  %r = load i8, ptr %p
  ret void
}

define void @src_store_back_dropped_undone(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt_store_back_dropped_undone(ptr dereferenceable(1) %p) {
  %r = load i8, ptr %p
  store i8 %r, ptr %p
  ret void
}

define void @src_byte_past_dereferenceable(ptr dereferenceable(3) %p) {
  ret void
}
define void @tgt_byte_past_dereferenceable(ptr dereferenceable(3) %p) {
  %r = load i32, ptr %p, align 1
  ret void
}

define ptr @src_inbounds_dropped_undone(ptr %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_inbounds_dropped_undone(ptr %p, i64 %i) {
  %q = getelementptr inbounds i32, ptr %p, i64 %i
  ret ptr %q
}

define ptr @src_inbounds_to_nusw_undone(ptr %p) {
  %q = getelementptr nusw i8, ptr %p, i64 -4
  ret ptr %q
}
define ptr @tgt_inbounds_to_nusw_undone(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 -4
  ret ptr %q
}

define ptr @src_nuw_if_backward(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_nuw_if_backward(ptr %p, i64 %i) {
  %q = getelementptr inbounds nuw i8, ptr %p, i64 %i
  ret ptr %q
}

define i16 @src_variable_is_no_constant() {
  %r = load i16, ptr @h
  ret i16 %r
}
define i16 @tgt_variable_is_no_constant() {
  ret i16 0
}

define void @src_store_to_constant() {
  ret void
}
define void @tgt_store_to_constant() {
  store i8 1, ptr @table
  ret void
}

define i1 @src_end_of_global() {
  %e = getelementptr i8, ptr @h, i64 2
  %r = icmp eq ptr %e, @g
  ret i1 %r
}
define i1 @tgt_end_of_global() {
  ret i1 false
}

define ptr @src_equal_address_other_object(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
define ptr @tgt_equal_address_other_object(ptr %p, ptr %q) {
  ret ptr %q
}

define i8 @src_fresh_local_undone() {
  ret i8 7
}
define i8 @tgt_fresh_local_undone() {
  %a = alloca i8
  %r = load i8, ptr %a
  ret i8 %r
}

define void @src_pointer_copied_as_integer(ptr %p, ptr %q) {
  %v = load ptr, ptr %p
  store ptr %v, ptr %q
  ret void
}
define void @tgt_pointer_copied_as_integer(ptr %p, ptr %q) {
  %v = load i64, ptr %p, align 8
  store i64 %v, ptr %q, align 8
  ret void
}

define i8 @src_after_lifetime_undone() {
  ret i8 1
}
define i8 @tgt_after_lifetime_undone() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 1, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %r = load i8, ptr %a
  ret i8 %r
}

define i1 @src_flag_from_byte(ptr %p) {
  %v = load i8, ptr %p
  %r = trunc i8 %v to i1
  ret i1 %r
}
define i1 @tgt_flag_from_byte(ptr %p) {
  %r = load i1, ptr %p
  ret i1 %r
}

define void @src_memset_halved(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)
  ret void
}
define void @tgt_memset_halved(ptr %p, i64 %n) {
  %m = lshr i64 %n, 1
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %m, i1 false)
  ret void
}

define void @src_memcpy_as_memmove_undone(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}
define void @tgt_memcpy_as_memmove_undone(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}

define void @src_masked_store_as_blend(ptr dereferenceable(4) align 2 %p, <2 x i16> %v, <2 x i1> noundef %m) {
  call void @llvm.masked.store.v2i16.p0(<2 x i16> %v, ptr align 2 %p, <2 x i1> %m)
  ret void
}
define void @tgt_masked_store_as_blend(ptr dereferenceable(4) align 2 %p, <2 x i16> %v, <2 x i1> noundef %m) {
  %o = load <2 x i16>, ptr %p, align 2
  %b = select <2 x i1> %m, <2 x i16> %v, <2 x i16> %o
  store <2 x i16> %b, ptr %p, align 2
  ret void
}

define void @src_scatter_backwards(<2 x ptr> %v) {
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> <i16 1, i16 2>, <2 x ptr> align 2 %v, <2 x i1> splat (i1 true))
  ret void
}
define void @tgt_scatter_backwards(<2 x ptr> %v) {
  %p = extractelement <2 x ptr> %v, i64 0
  %q = extractelement <2 x ptr> %v, i64 1
  store i16 2, ptr %q
  store i16 1, ptr %p
  ret void
}

define void @src_frozen_stored_twice_undone(ptr %p, i8 %x) {
  %a = freeze i8 %x
  store i8 %a, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %a, ptr %q
  ret void
}
define void @tgt_frozen_stored_twice_undone(ptr %p, i8 %x) {
  %a = freeze i8 %x
  %b = freeze i8 %x
  store i8 %a, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %b, ptr %q
  ret void
}

define void @src_store_to_frozen_address(ptr dereferenceable(2) writable %p) {
  %f = freeze i1 poison
  %i = zext i1 %f to i64
  %q = getelementptr i8, ptr %p, i64 %i
  store i8 1, ptr %q
  store i8 1, ptr %p
  ret void
}
define void @tgt_store_to_frozen_address(ptr dereferenceable(2) writable %p) {
  ret void
}

define void @src_halves_of_one_undef(ptr %p) {
  %w = sext i1 undef to i16
  store i16 %w, ptr %p
  ret void
}
define void @tgt_halves_of_one_undef(ptr %p) {
  store i16 255, ptr %p
  ret void
}
