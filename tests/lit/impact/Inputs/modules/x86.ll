target triple = "x86_64-unknown-linux-gnu"

@sink = global <4 x i32> zeroinitializer
declare void @work()

define <4 x i32> @shorter(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) #0 {
  %ab = call <4 x i32> @llvm.umin(<4 x i32> %a, <4 x i32> %b)
  %ac = call <4 x i32> @llvm.umin(<4 x i32> %a, <4 x i32> %c)
  %r = call <4 x i32> @llvm.umax(<4 x i32> %ab, <4 x i32> %ac)
  ret <4 x i32> %r
}

define <4 x i32> @in_a_loop(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c, ptr %flag) #0 {
entry:
  br label %loop
loop:
  %x = phi <4 x i32> [ %a, %entry ], [ %r, %loop ]
  %xb = call <4 x i32> @llvm.umin(<4 x i32> %x, <4 x i32> %b)
  %xc = call <4 x i32> @llvm.umin(<4 x i32> %x, <4 x i32> %c)
  %r = call <4 x i32> @llvm.umax(<4 x i32> %xb, <4 x i32> %xc)
  %again = load volatile i1, ptr %flag
  br i1 %again, label %loop, label %done
done:
  ret <4 x i32> %r
}

define <4 x i32> @longer(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c, <4 x i32> %d, i1 %call) #0 {
entry:
  %mixed = xor <4 x i32> %a, %d
  %larger = call <4 x i32> @llvm.smax(<4 x i32> %b, <4 x i32> %c)
  %clamped = call <4 x i32> @llvm.smin(<4 x i32> %mixed, <4 x i32> %larger)
  store <4 x i32> %clamped, ptr @sink
  br i1 %call, label %calling, label %done
calling:
  call void @work()
  br label %done
done:
  %r = load <4 x i32>, ptr @sink
  ret <4 x i32> %r
}

define i32 @untouched(i32 %a) #0 {
  ret i32 %a
}

attributes #0 = { nounwind "target-cpu"="x86-64-v3" }
