; One lane of a vector getelementptr is a scalar one.

define ptr @src(ptr %p, <3 x i64> %i) {
  %g = getelementptr inbounds i16, ptr %p, <3 x i64> %i
  %r = extractelement <3 x ptr> %g, i64 1
  ret ptr %r
}

define ptr @tgt(ptr %p, <3 x i64> %i) {
  %e = extractelement <3 x i64> %i, i64 1
  %r = getelementptr inbounds [2 x i8], ptr %p, i64 %e
  ret ptr %r
}
