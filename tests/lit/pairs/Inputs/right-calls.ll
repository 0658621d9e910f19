declare void @use(i8)
declare void @other(i8)
declare i8 @get()
declare i8 @pure(i8) memory(none) nounwind willreturn
declare void @quiet() memory(inaccessiblemem: readwrite) nounwind willreturn

define void @src_argument_refined(i8 %x) {
  %a = add nsw i8 %x, 1
  call void @use(i8 %a)
  ret void
}
define void @tgt_argument_refined(i8 %x) {
  %a = add i8 %x, 1
  call void @use(i8 %a)
  ret void
}

define void @src_calls_merged(i1 %c) {
entry:
  br i1 %c, label %t, label %e
t:
  call void @use(i8 1)
  ret void
e:
  call void @use(i8 2)
  ret void
}
define void @tgt_calls_merged(i1 %c) {
  %v = select i1 %c, i8 1, i8 2
  call void @use(i8 %v)
  ret void
}

define i8 @src_results_commuted() {
  %a = call i8 @get()
  %b = call i8 @get()
  %r = add i8 %a, %b
  ret i8 %r
}
define i8 @tgt_results_commuted() {
  %a = call i8 @get()
  %b = call i8 @get()
  %r = add i8 %b, %a
  ret i8 %r
}

define i8 @src_division_after_call(i8 %x) {
  %r = udiv i8 1, %x
  call void @use(i8 0)
  ret i8 %r
}
define i8 @tgt_division_after_call(i8 %x) {
  call void @use(i8 0)
  %r = udiv i8 1, %x
  ret i8 %r
}

define i8 @src_load_past_call(ptr %p) {
  %r = load i8, ptr %p
  call void @quiet()
  ret i8 %r
}
define i8 @tgt_load_past_call(ptr %p) {
  call void @quiet()
  %r = load i8, ptr %p
  ret i8 %r
}

define void @src_store_before_call(ptr %p) {
  store i8 1, ptr %p
  call void @quiet()
  store i8 2, ptr %p
  ret void
}
define void @tgt_store_before_call(ptr %p) {
  call void @quiet()
  store i8 2, ptr %p
  ret void
}

define i8 @src_local_past_call(i8 %x) {
  %a = alloca i8
  store i8 %x, ptr %a
  call void @use(i8 0)
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_local_past_call(i8 %x) {
  call void @use(i8 0)
  ret i8 %x
}

define i8 @src_pure_calls_merged(i8 %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
define i8 @tgt_pure_calls_merged(i8 %x) {
  ret i8 0
}

define i8 @src_frozen_for_two(i8 %x) {
  call void @use(i8 %x)
  ret i8 %x
}
define i8 @tgt_frozen_for_two(i8 %x) {
  %f = freeze i8 %x
  call void @use(i8 %f)
  ret i8 %f
}
