define i8 @lane(<2 x i8> %a) {
  %s = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  %e = extractelement <2 x i8> %s, i64 0
  ret i8 %e
}

declare i8 @"a*/b\5C"(i8, i8) memory(none) nounwind willreturn

define i8 @call(i8 %x, i8 %y) {
  %r = call i8 @"a*/b\5C"(i8 %x, i8 %y)
  ret i8 %r
}
