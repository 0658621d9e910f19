; build/toyc input.ll
; build/toyc input.ll toy,verify

declare <4 x i32> @toy_blend(<4 x i32> %factor, <4 x i32> %if_negative, <4 x i32> %otherwise) memory(none) nounwind willreturn

; CHECK-LABEL: @all_negative(
; CHECK-NEXT: ret <4 x i32> %x
define <4 x i32> @all_negative(<4 x i32> %x, <4 x i32> %y) {
  %r = call <4 x i32> @toy_blend(<4 x i32> splat (i32 -1), <4 x i32> %x, <4 x i32> %y)
  ret <4 x i32> %r
}

; CHECK-LABEL: @constant_factor(
; CHECK-NEXT: %r = shufflevector <4 x i32> %{{[xy]}}, <4 x i32> %{{[xy]}},
; CHECK-NEXT: ret <4 x i32> %r
define <4 x i32> @constant_factor(<4 x i32> %x, <4 x i32> %y) {
  %r = call <4 x i32> @toy_blend(<4 x i32> <i32 -1, i32 0, i32 -1, i32 0>, <4 x i32> %x, <4 x i32> %y)
  ret <4 x i32> %r
}

; CHECK-LABEL: @unknown_factor(
; CHECK-NEXT: %r = call <4 x i32> @toy_blend(<4 x i32> %factor, <4 x i32> %x, <4 x i32> %y)
define <4 x i32> @unknown_factor(<4 x i32> %factor, <4 x i32> %x, <4 x i32> %y) {
  %r = call <4 x i32> @toy_blend(<4 x i32> %factor, <4 x i32> %x, <4 x i32> %y)
  ret <4 x i32> %r
}
