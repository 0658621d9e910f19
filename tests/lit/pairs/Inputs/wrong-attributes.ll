define i8 @src_noundef_result_undone(i8 %x) {
  ret i8 %x
}
define noundef i8 @tgt_noundef_result_undone(i8 %x) {
  ret i8 %x
}

define i8 @src_noundef_argument_undone(i8 %x) {
  ret i8 0
}
define i8 @tgt_noundef_argument_undone(i8 noundef %x) {
  ret i8 0
}

define i8 @src_range_result_too_tight(i8 %x) {
  %r = and i8 %x, 7
  ret i8 %r
}
define range(i8 0, 7) i8 @tgt_range_result_too_tight(i8 %x) {
  %r = and i8 %x, 7
  ret i8 %r
}

define i1 @src_wrapped_range_unsigned(i8 range(i8 -3, 9) %x) {
  %r = icmp ult i8 %x, 9
  ret i1 %r
}
define i1 @tgt_wrapped_range_unsigned(i8 range(i8 -3, 9) %x) {
  ret i1 true
}

define i8 @src_range_on_call_undone(i8 %x) {
  %r = call i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %r
}
define i8 @tgt_range_on_call_undone(i8 %x) {
  %r = call range(i8 1, 9) i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %r
}

define i8 @src_range_on_load_undone(ptr %p) {
  %v = load i8, ptr %p
  %r = and i8 %v, 5
  ret i8 %r
}
define i8 @tgt_range_on_load_undone(ptr %p) {
  %r = load i8, ptr %p, !range !{i8 0, i8 2, i8 4, i8 6}
  ret i8 %r
}

define half @src_negative_zero_left(half nofpclass(nan ninf nnorm nsub) %x) {
  %r = call half @llvm.fabs.f16(half %x)
  ret half %r
}
define half @tgt_negative_zero_left(half nofpclass(nan ninf nnorm nsub) %x) {
  ret half %x
}

define i1 @src_null_is_valid(ptr dereferenceable(1) %p) null_pointer_is_valid {
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_null_is_valid(ptr dereferenceable(1) %p) null_pointer_is_valid {
  ret i1 false
}

define void @src_or_null(ptr dereferenceable_or_null(1) %p) {
  ret void
}
define void @tgt_or_null(ptr dereferenceable_or_null(1) %p) {
  %r = load i8, ptr %p
  ret void
}

define half @src_select_flag_undone(i1 %c, half %a, half %b) {
  %r = select i1 %c, half %a, half %b
  ret half %r
}
define half @tgt_select_flag_undone(i1 %c, half %a, half %b) {
  %r = select nnan i1 %c, half %a, half %b
  ret half %r
}

define { i8, i8 } @src_struct_second_field({ i8, i8 } %s) {
  %r = insertvalue { i8, i8 } %s, i8 0, 1
  ret { i8, i8 } %r
}
define { i8, i8 } @tgt_struct_second_field({ i8, i8 } %s) {
  ret { i8, i8 } %s
}
