; opt-22 -load-pass-plugin build/mine.so -passes=mine -S input.ll

; Our rule removes the arithmetic, and the shipped ones the two reversals.
; CHECK-LABEL: @there_and_back(
; CHECK-NEXT: ret <4 x i32> %a
define <4 x i32> @there_and_back(<4 x i32> %a, <4 x i32> %b) {
  %reversed = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %sum = add <4 x i32> %reversed, %b
  %same = sub <4 x i32> %sum, %b
  %back = shufflevector <4 x i32> %same, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i32> %back
}
