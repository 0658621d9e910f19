@g = global [4 x i16] zeroinitializer, align 8
@h = global i16 0
@table = constant [4 x i8] c"\01\02\04\08"

define i16 @src_forwarded(ptr %p, i16 %x) {
  store i16 %x, ptr %p
  %r = load i16, ptr %p
  ret i16 %r
}
define i16 @tgt_forwarded(ptr %p, i16 %x) {
  store i16 %x, ptr %p
  ret i16 %x
}

define i16 @src_forwarded_past_noalias(ptr noalias %p, ptr %q, i16 %x) {
  store i16 %x, ptr %p
  store i8 0, ptr %q
  %r = load i16, ptr %p
  ret i16 %r
}
define i16 @tgt_forwarded_past_noalias(ptr noalias %p, ptr %q, i16 %x) {
  store i16 %x, ptr %p
  store i8 0, ptr %q
  ret i16 %x
}

define void @src_globals_swapped() {
  store i16 1, ptr @g
  store i16 2, ptr @h
  ret void
}
define void @tgt_globals_swapped() {
  store i16 2, ptr @h
  store i16 1, ptr @g
  ret void
}

define void @src_dead_store(ptr %p, i16 %x) {
  store i8 1, ptr %p
  store i16 %x, ptr %p
  ret void
}
define void @tgt_dead_store(ptr %p, i16 %x) {
  store i16 %x, ptr %p
  ret void
}

define void @src_stores_merged(ptr %p, i16 %a, i16 %b) {
  store i16 %a, ptr %p
  %q = getelementptr i8, ptr %p, i64 2
  store i16 %b, ptr %q
  ret void
}
define void @tgt_stores_merged(ptr %p, i16 %a, i16 %b) {
  %u = insertelement <2 x i16> poison, i16 %a, i64 0
  %v = insertelement <2 x i16> %u, i16 %b, i64 1
  store <2 x i16> %v, ptr %p, align 2
  ret void
}

define i16 @src_alignment_dropped(ptr %p) {
  %r = load i16, ptr %p, align 4
  ret i16 %r
}
define i16 @tgt_alignment_dropped(ptr %p) {
  %r = load i16, ptr %p, align 2
  ret i16 %r
}

define void @src_load_dropped(ptr %p) {
  %r = load i8, ptr %p
  ret void
}
define void @tgt_load_dropped(ptr %p) {
  ret void
}

define void @src_store_back_dropped(ptr dereferenceable(1) %p) {
  %r = load i8, ptr %p
  store i8 %r, ptr %p
  ret void
}
define void @tgt_store_back_dropped(ptr dereferenceable(1) %p) {
  ret void
}

define void @src_store_back_if_writable(ptr writable dereferenceable(1) %p) {
  ret void
}
define void @tgt_store_back_if_writable(ptr writable dereferenceable(1) %p) {
  %r = load i8, ptr %p
  store i8 %r, ptr %p
  ret void
}

define void @src_load_between_two(ptr %p) {
  %a = load i8, ptr %p
  %q = getelementptr i8, ptr %p, i64 3
  %b = load i8, ptr %q
  ret void
}
define void @tgt_load_between_two(ptr %p) {
  %r = load i32, ptr %p, align 1
  ret void
}

define ptr @src_inbounds_dropped(ptr %p, i64 %i) {
  %q = getelementptr inbounds i32, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_inbounds_dropped(ptr %p, i64 %i) {
  %q = getelementptr i32, ptr %p, i64 %i
  ret ptr %q
}

define ptr @src_inbounds_to_nusw(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 -4
  ret ptr %q
}
define ptr @tgt_inbounds_to_nusw(ptr %p) {
  %q = getelementptr nusw i8, ptr %p, i64 -4
  ret ptr %q
}

define ptr @src_nuw_if_forward(ptr %p) {
  %q = getelementptr nusw i8, ptr %p, i64 4
  ret ptr %q
}
define ptr @tgt_nuw_if_forward(ptr %p) {
  %q = getelementptr nuw i8, ptr %p, i64 4
  ret ptr %q
}

define ptr @src_zero_offset_in_bounds(ptr %p) {
  ret ptr %p
}
define ptr @tgt_zero_offset_in_bounds(ptr %p) {
  %q = getelementptr inbounds i32, ptr %p, i64 0
  ret ptr %q
}

define ptr @src_struct_member(ptr %p) {
  %q = getelementptr { i8, i32, [2 x i16] }, ptr %p, i64 1, i32 2, i8 1
  ret ptr %q
}
define ptr @tgt_struct_member(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 22
  ret ptr %q
}

define i8 @src_constant_table(i2 %k) {
  %i = zext i2 %k to i64
  %q = getelementptr i8, ptr @table, i64 %i
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_constant_table(i2 %k) {
  %s = zext i2 %k to i8
  %r = shl i8 1, %s
  ret i8 %r
}

define i16 @src_constant_expression() {
  %v = load <4 x i16>, ptr @g
  %r = extractelement <4 x i16> %v, i64 3
  ret i16 %r
}
define i16 @tgt_constant_expression() {
  %r = load i16, ptr getelementptr inbounds (i8, ptr @g, i64 6)
  ret i16 %r
}

define i1 @src_globals_differ() {
  %r = icmp eq ptr @g, @h
  ret i1 %r
}
define i1 @tgt_globals_differ() {
  ret i1 false
}

define i64 @src_difference(ptr noundef %p, i64 %i) {
  %q = getelementptr i8, ptr %p, i64 %i
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %r = sub i64 %a, %b
  ret i64 %r
}
define i64 @tgt_difference(ptr noundef %p, i64 %i) {
  ret i64 %i
}

define i16 @src_local_promoted(<2 x i16> %v) {
  %a = alloca <2 x i16>
  store <2 x i16> %v, ptr %a
  %q = getelementptr i16, ptr %a, i64 1
  %r = load i16, ptr %q
  ret i16 %r
}
define i16 @tgt_local_promoted(<2 x i16> %v) {
  %r = extractelement <2 x i16> %v, i64 1
  ret i16 %r
}

define i8 @src_fresh_local() {
  %a = alloca i8
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_fresh_local() {
  ret i8 7
}

define i8 @src_pointer_through_local(ptr noundef %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %q = load ptr, ptr %a
  %r = load i8, ptr %q
  ret i8 %r
}
define i8 @tgt_pointer_through_local(ptr noundef %p) {
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @src_after_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 1, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_after_lifetime() {
  ret i8 1
}

define i16 @src_struct_stored(ptr %p, { i8, i16 } %s) {
  store { i8, i16 } %s, ptr %p
  %q = getelementptr i8, ptr %p, i64 2
  %r = load i16, ptr %q
  ret i16 %r
}
define i16 @tgt_struct_stored(ptr %p, { i8, i16 } %s) {
  store { i8, i16 } %s, ptr %p
  %r = extractvalue { i8, i16 } %s, 1
  ret i16 %r
}

define i8 @src_bits_stored(ptr %p, <8 x i1> %v) {
  store <8 x i1> %v, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_bits_stored(ptr %p, <8 x i1> %v) {
  store <8 x i1> %v, ptr %p
  %r = bitcast <8 x i1> %v to i8
  ret i8 %r
}

define void @src_flag_stored_back(ptr %p) {
  %v = load i1, ptr %p
  store i1 %v, ptr %p
  ret void
}
define void @tgt_flag_stored_back(ptr %p) {
  ret void
}

define void @src_memset_as_store(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 2 %p, i8 1, i64 4, i1 false)
  ret void
}
define void @tgt_memset_as_store(ptr %p) {
  store <2 x i16> splat (i16 257), ptr %p, align 2
  ret void
}

define void @src_memset_twice(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 2, i64 %n, i1 false)
  ret void
}
define void @tgt_memset_twice(ptr %p, i64 %n) {
  call void @llvm.memset.p0.i64(ptr %p, i8 2, i64 %n, i1 false)
  ret void
}

define void @src_memcpy_as_memmove(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}
define void @tgt_memcpy_as_memmove(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 3, i1 false)
  ret void
}

define void @src_one_lane_masked(ptr %p, <2 x i16> %v) {
  call void @llvm.masked.store.v2i16.p0(<2 x i16> %v, ptr align 2 %p, <2 x i1> <i1 false, i1 true>)
  ret void
}
define void @tgt_one_lane_masked(ptr %p, <2 x i16> %v) {
  %x = extractelement <2 x i16> %v, i64 1
  %q = getelementptr i16, ptr %p, i64 1
  store i16 %x, ptr %q
  ret void
}

define <2 x i16> @src_gather_in_a_row(ptr %p) {
  %q = getelementptr i16, ptr %p, <2 x i64> <i64 0, i64 1>
  %r = call <2 x i16> @llvm.masked.gather.v2i16.v2p0(<2 x ptr> align 2 %q, <2 x i1> splat (i1 true), <2 x i16> poison)
  ret <2 x i16> %r
}
define <2 x i16> @tgt_gather_in_a_row(ptr %p) {
  %r = load <2 x i16>, ptr %p, align 2
  ret <2 x i16> %r
}

define void @src_scatter_in_order(<2 x ptr> %v) {
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> <i16 1, i16 2>, <2 x ptr> align 2 %v, <2 x i1> splat (i1 true))
  ret void
}
define void @tgt_scatter_in_order(<2 x ptr> %v) {
  %p = extractelement <2 x ptr> %v, i64 0
  %q = extractelement <2 x ptr> %v, i64 1
  store i16 1, ptr %p
  store i16 2, ptr %q
  ret void
}

define void @src_frozen_stored_twice(ptr %p, i8 %x) {
  %a = freeze i8 %x
  %b = freeze i8 %x
  store i8 %a, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %b, ptr %q
  ret void
}
define void @tgt_frozen_stored_twice(ptr %p, i8 %x) {
  %a = freeze i8 %x
  store i8 %a, ptr %p
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %a, ptr %q
  ret void
}

define void @src_lane_at_frozen_index(ptr %p, i8 %x, i64 %k) {
  %i = and i64 %k, 3
  %v = load <4 x i8>, ptr %p
  %w = insertelement <4 x i8> %v, i8 %x, i64 %i
  store <4 x i8> %w, ptr %p
  ret void
}
define void @tgt_lane_at_frozen_index(ptr %p, i8 %x, i64 %k) {
  %v = load <4 x i8>, ptr %p
  %f = freeze i64 %k
  %i = and i64 %f, 3
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 %x, ptr %q
  ret void
}

define void @src_floats_vectorized(ptr %p, ptr %q) {
  %p1 = getelementptr inbounds float, ptr %p, i64 1
  %q1 = getelementptr inbounds float, ptr %q, i64 1
  %a = load float, ptr %p
  %b = load float, ptr %p1
  %c = load float, ptr %q
  %d = load float, ptr %q1
  %x = fmul float %a, %c
  %y = fmul float %b, %d
  store float %x, ptr %p
  store float %y, ptr %p1
  ret void
}
define void @tgt_floats_vectorized(ptr %p, ptr %q) {
  %a = load <2 x float>, ptr %p, align 4
  %c = load <2 x float>, ptr %q, align 4
  %x = fmul <2 x float> %a, %c
  store <2 x float> %x, ptr %p, align 4
  ret void
}
