target triple = "x86_64-unknown-linux-gnu"

; Without AVX2, the backend has no instruction for this call.
define <8 x i32> @f(<8 x i32> %a, <8 x i32> %b, <8 x i32> %c) {
  %larger = call <8 x i32> @llvm.smax(<8 x i32> %b, <8 x i32> %c)
  %clamped = call <8 x i32> @llvm.smin(<8 x i32> %a, <8 x i32> %larger)
  %r = call <8 x i32> @llvm.x86.avx2.permd(<8 x i32> %clamped, <8 x i32> %b)
  ret <8 x i32> %r
}
