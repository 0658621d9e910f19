; insertqi of three whole bytes is a byte shuffle.
target triple = "x86_64-unknown-linux-gnu"

define <2 x i64> @src(<2 x i64> noundef %a, <2 x i64> noundef %b) #0 {
  %r = call <2 x i64> @llvm.x86.sse4a.insertqi(<2 x i64> %a, <2 x i64> %b, i8 24, i8 16)
  ret <2 x i64> %r
}

define <2 x i64> @tgt(<2 x i64> noundef %a, <2 x i64> noundef %b) #0 {
  %x = bitcast <2 x i64> %a to <16 x i8>
  %y = bitcast <2 x i64> %b to <16 x i8>
  %s = shufflevector <16 x i8> %x, <16 x i8> %y, <16 x i32> <i32 0, i32 1, i32 16, i32 17, i32 18, i32 5, i32 6, i32 7, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %r = bitcast <16 x i8> %s to <2 x i64>
  ret <2 x i64> %r
}

declare <2 x i64> @llvm.x86.sse4a.insertqi(<2 x i64>, <2 x i64>, i8, i8)

attributes #0 = { "target-features"="+sse4a" }
