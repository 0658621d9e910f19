target datalayout = "E-p:32:32"

define i8 @src_low_byte(ptr %p) {
  %w = load i16, ptr %p
  %r = trunc i16 %w to i8
  ret i8 %r
}
define i8 @tgt_low_byte(ptr %p) {
  %q = getelementptr i8, ptr %p, i32 1
  %r = load i8, ptr %q
  ret i8 %r
}

define void @src_nibbles(ptr %p) {
  store <2 x i4> <i4 1, i4 2>, ptr %p
  ret void
}
define void @tgt_nibbles(ptr %p) {
  store i8 18, ptr %p
  ret void
}
