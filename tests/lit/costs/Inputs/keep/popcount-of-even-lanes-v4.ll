; After the operation the shuffle merges with the truncation. Before it, both are paid for.
target triple = "x86_64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, ptr %q) #0 {
  %a = load <8 x i64>, ptr %p, align 8
  %b = load <8 x i64>, ptr %q, align 8
  %x = and <8 x i64> %a, %b
  %y = and <8 x i64> %a, %b
  %n = call <8 x i64> @llvm.ctpop.v8i64(<8 x i64> %x)
  %k = call <8 x i64> @llvm.ctpop.v8i64(<8 x i64> %y)
  %even = shufflevector <8 x i64> %n, <8 x i64> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %odd = shufflevector <8 x i64> %k, <8 x i64> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %e = trunc nuw nsw <4 x i64> %even to <4 x i32>
  %o = trunc nuw nsw <4 x i64> %odd to <4 x i32>
  %r = add <4 x i32> %e, %o
  ret <4 x i32> %r
}

attributes #0 = { nounwind "target-cpu"="x86-64-v4" "min-legal-vector-width"="0" }
