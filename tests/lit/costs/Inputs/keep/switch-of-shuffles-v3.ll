; One phi becomes three, and each edge pays for register copies.
target triple = "x86_64-unknown-linux-gnu"

define <4 x float> @f(i32 %k, <4 x float> %a, <4 x float> %b, <4 x float> %c) #0 {
  switch i32 %k, label %e3 [ i32 0, label %e0 i32 1, label %e1 i32 2, label %e2 ]
e0:
  %s0 = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 0, i32 5, i32 poison, i32 poison>
  %t0 = shufflevector <4 x float> %s0, <4 x float> %c, <4 x i32> <i32 0, i32 1, i32 6, i32 7>
  br label %end
e1:
  %s1 = shufflevector <4 x float> %b, <4 x float> %c, <4 x i32> <i32 0, i32 5, i32 poison, i32 poison>
  %t1 = shufflevector <4 x float> %s1, <4 x float> %a, <4 x i32> <i32 0, i32 1, i32 6, i32 7>
  br label %end
e2:
  %s2 = shufflevector <4 x float> %c, <4 x float> %a, <4 x i32> <i32 0, i32 5, i32 poison, i32 poison>
  %t2 = shufflevector <4 x float> %s2, <4 x float> %b, <4 x i32> <i32 0, i32 1, i32 6, i32 7>
  br label %end
e3:
  %s3 = shufflevector <4 x float> %c, <4 x float> %b, <4 x i32> <i32 0, i32 5, i32 poison, i32 poison>
  %t3 = shufflevector <4 x float> %s3, <4 x float> %a, <4 x i32> <i32 0, i32 1, i32 6, i32 7>
  br label %end
end:
  %r = phi <4 x float> [ %t0, %e0 ], [ %t1, %e1 ], [ %t2, %e2 ], [ %t3, %e3 ]
  ret <4 x float> %r
}

attributes #0 = { nounwind "target-cpu"="x86-64-v3" }
