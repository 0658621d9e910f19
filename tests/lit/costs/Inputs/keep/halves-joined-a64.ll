; Two 64-bit shuffles side by side become a chain from the perfect-shuffle table.
target triple = "aarch64-unknown-linux-gnu"

define <4 x float> @f(<4 x float> %a, <4 x float> %b) #0 {
  %al = shufflevector <4 x float> %a, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  %bl = shufflevector <4 x float> %b, <4 x float> poison, <2 x i32> <i32 0, i32 1>
  %lo = shufflevector <2 x float> %al, <2 x float> %bl, <2 x i32> <i32 1, i32 2>
  %r = shufflevector <2 x float> %lo, <2 x float> %bl, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x float> %r
}

attributes #0 = { nounwind "target-cpu"="generic" "target-features"="+neon" }
