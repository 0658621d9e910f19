target triple = "aarch64-unknown-linux-gnu"

define <4 x i32> @unrelated(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c, ptr %out) {
  %ab = call <4 x i32> @llvm.umin(<4 x i32> %a, <4 x i32> %b)
  %ac = call <4 x i32> @llvm.umin(<4 x i32> %a, <4 x i32> %c)
  %r = xor <4 x i32> %ab, %ac
  ret <4 x i32> %r
}
