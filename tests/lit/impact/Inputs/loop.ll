target triple = "x86_64-unknown-linux-gnu"

define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c, ptr %flag) "target-cpu"="x86-64-v3" {
entry:
  br label %loop
done:
  ret <4 x i32> %clamped
loop:
  %x = phi <4 x i32> [ %a, %entry ], [ %clamped, %loop ]
  %larger = call <4 x i32> @llvm.smax(<4 x i32> %x, <4 x i32> %c)
  %clamped = call <4 x i32> @llvm.smin(<4 x i32> %b, <4 x i32> %larger)
  %again = load volatile i1, ptr %flag
  br i1 %again, label %loop, label %done
}
