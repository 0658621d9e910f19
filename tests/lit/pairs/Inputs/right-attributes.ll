define noundef i8 @src_noundef_result(i8 %x) {
  ret i8 %x
}
define i8 @tgt_noundef_result(i8 %x) {
  ret i8 %x
}

define i8 @src_noundef_argument(i8 noundef %x) {
  ret i8 0
}
define i8 @tgt_noundef_argument(i8 %x) {
  ret i8 0
}

define noundef i8 @src_noundef_result_rules_out_undef(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_noundef_result_rules_out_undef(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

define i8 @src_range_result(i8 %x) {
  %r = and i8 %x, 7
  ret i8 %r
}
define range(i8 0, 8) i8 @tgt_range_result(i8 %x) {
  %r = and i8 %x, 7
  ret i8 %r
}

define i1 @src_wrapped_range(i8 range(i8 -3, 9) %x) {
  %r = icmp slt i8 %x, 9
  ret i1 %r
}
define i1 @tgt_wrapped_range(i8 range(i8 -3, 9) %x) {
  ret i1 true
}

define i8 @src_range_on_call(i8 %x) {
  %r = call range(i8 1, 9) i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %r
}
define i8 @tgt_range_on_call(i8 %x) {
  %r = call i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %r
}

define i8 @src_range_on_load(ptr %p) {
  %r = load i8, ptr %p, !range !{i8 0, i8 2, i8 4, i8 6}
  ret i8 %r
}
define i8 @tgt_range_on_load(ptr %p) {
  %v = load i8, ptr %p
  %r = and i8 %v, 5
  ret i8 %r
}

define half @src_no_negative_class(half nofpclass(nan ninf nnorm nsub nzero) %x) {
  %r = call half @llvm.fabs.f16(half %x)
  ret half %r
}
define half @tgt_no_negative_class(half nofpclass(nan ninf nnorm nsub nzero) %x) {
  ret half %x
}

define i1 @src_nonnull(ptr nonnull %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_nonnull(ptr nonnull %p) {
  ret i1 false
}

define i1 @src_dereferenceable_is_nonnull(ptr dereferenceable(1) %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_dereferenceable_is_nonnull(ptr dereferenceable(1) %p) {
  ret i1 false
}

define i2 @src_aligned(ptr align 4 %p) {
  %r = ptrtoint ptr %p to i2
  ret i2 %r
}
define i2 @tgt_aligned(ptr align 4 %p) {
  ret i2 0
}

define half @src_select_flag(i1 %c, half %a, half %b) {
  %r = select nnan i1 %c, half %a, half %b
  ret half %r
}
define half @tgt_select_flag(i1 %c, half %a, half %b) {
  %r = select i1 %c, half %a, half %b
  ret half %r
}

define dso_local void @src_as_clang_emits(ptr noalias noundef writeonly captures(none) initializes((0, 4)) %d, ptr noundef nonnull readonly align 4 captures(none) dereferenceable(4) %s) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) {
  %a = load i16, ptr %s
  store i16 %a, ptr %d
  %t = getelementptr inbounds nuw i8, ptr %s, i64 2
  %e = getelementptr inbounds nuw i8, ptr %d, i64 2
  %b = load i16, ptr %t
  store i16 %b, ptr %e
  ret void
}
define dso_local void @tgt_as_clang_emits(ptr noalias noundef writeonly captures(none) initializes((0, 4)) %d, ptr noundef nonnull readonly align 4 captures(none) dereferenceable(4) %s) local_unnamed_addr mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) {
  %v = load <2 x i16>, ptr %s, align 4
  store <2 x i16> %v, ptr %d, align 2
  ret void
}

define { i8, <2 x i1> } @src_struct_result({ i8, <2 x i1> } %s) {
  %a = extractvalue { i8, <2 x i1> } %s, 0
  %r = insertvalue { i8, <2 x i1> } %s, i8 %a, 0
  ret { i8, <2 x i1> } %r
}
define { i8, <2 x i1> } @tgt_struct_result({ i8, <2 x i1> } %s) {
  ret { i8, <2 x i1> } %s
}
