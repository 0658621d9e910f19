declare void @use(i8)
declare void @other(i8)
declare i8 @get()
declare i8 @pure(i8) memory(none) nounwind willreturn
declare void @quiet() memory(inaccessiblemem: readwrite) nounwind willreturn

define void @src_argument_refined_undone(i8 %x) {
  %a = add i8 %x, 1
  call void @use(i8 %a)
  ret void
}
define void @tgt_argument_refined_undone(i8 %x) {
  %a = add nsw i8 %x, 1
  call void @use(i8 %a)
  ret void
}

define void @src_call_dropped(i8 %x) {
  call void @use(i8 %x)
  ret void
}
define void @tgt_call_dropped(i8 %x) {
  ret void
}

define void @src_call_added(i8 %x) {
  ret void
}
define void @tgt_call_added(i8 %x) {
  call void @use(i8 %x)
  ret void
}

define void @src_calls_swapped() {
  call void @use(i8 0)
  call void @other(i8 0)
  ret void
}
define void @tgt_calls_swapped() {
  call void @other(i8 0)
  call void @use(i8 0)
  ret void
}

define i8 @src_results_confused() {
  %a = call i8 @get()
  %b = call i8 @get()
  ret i8 %a
}
define i8 @tgt_results_confused() {
  %a = call i8 @get()
  %b = call i8 @get()
  ret i8 %b
}

define i8 @src_division_after_call_undone(i8 %x) {
  call void @use(i8 0)
  %r = udiv i8 1, %x
  ret i8 %r
}
define i8 @tgt_division_after_call_undone(i8 %x) {
  %r = udiv i8 1, %x
  call void @use(i8 0)
  ret i8 %r
}

define i8 @src_load_past_call(ptr %p) {
  %r = load i8, ptr %p
  call void @use(i8 0)
  ret i8 %r
}
define i8 @tgt_load_past_call(ptr %p) {
  call void @use(i8 0)
  %r = load i8, ptr %p
  ret i8 %r
}

define void @src_store_before_call(ptr %p) {
  store i8 1, ptr %p
  call void @use(i8 0)
  store i8 2, ptr %p
  ret void
}
define void @tgt_store_before_call(ptr %p) {
  call void @use(i8 0)
  store i8 2, ptr %p
  ret void
}

define void @src_freed_by_call(ptr %p) {
  %a = load i8, ptr %p
  call void @use(i8 0)
  ret void
}
define void @tgt_freed_by_call(ptr %p) {
  call void @use(i8 0)
  %a = load i8, ptr %p
  ret void
}

define i8 @src_pure_call_added(i8 %x) {
  ret i8 0
}
define i8 @tgt_pure_call_added(i8 %x) {
  %a = call i8 @pure(i8 %x)
  ret i8 0
}

define i8 @src_frozen_for_two_undone(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  ret i8 %f
}
define i8 @tgt_frozen_for_two_undone(i8 %x) {
  call void @use(i8 %x)
  ret i8 %x
}

define i8 @src_frozen_apart(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  ret i8 %f
}
define i8 @tgt_frozen_apart(i8 %x) {
  %f = freeze i8 %x
  %g = freeze i8 %x
  call void @use(i8 %f)
  ret i8 %g
}
