; Index 4 is lane 0 of the same vector, so three shuffles make one splat.
define <4 x float> @splat(<4 x float> %a) {
  %two = shufflevector <4 x float> %a, <4 x float> poison, <4 x i32> <i32 0, i32 0, i32 poison, i32 poison>
  %three = shufflevector <4 x float> %two, <4 x float> %a, <4 x i32> <i32 0, i32 1, i32 4, i32 poison>
  %four = shufflevector <4 x float> %three, <4 x float> %a, <4 x i32> <i32 0, i32 1, i32 2, i32 4>
  ret <4 x float> %four
}

; The operands are reversed, and so is their sum.
define <4 x i32> @sum(<4 x i32> %a, <4 x i32> %b) {
  %ra = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %rb = shufflevector <4 x i32> %b, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %sum = add <4 x i32> %ra, %rb
  %back = shufflevector <4 x i32> %sum, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  ret <4 x i32> %back
}
