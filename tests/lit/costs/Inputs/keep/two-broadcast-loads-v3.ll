; Each half is a broadcast from memory. As a pair of inserts the scalars go through integer registers and vpermd.
target triple = "x86_64-unknown-linux-gnu"

define <16 x i16> @f(ptr %p, ptr %q, <16 x i16> %v) #0 {
  %x = load i16, ptr %p
  %y = load i16, ptr %q
  %x.0 = insertelement <16 x i16> poison, i16 %x, i64 0
  %xs = shufflevector <16 x i16> %x.0, <16 x i16> poison, <16 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %y.0 = insertelement <8 x i16> poison, i16 %y, i64 0
  %ys = shufflevector <8 x i16> %y.0, <8 x i16> poison, <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>
  %ys.wide = shufflevector <8 x i16> %ys, <8 x i16> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %both = shufflevector <16 x i16> %xs, <16 x i16> %ys.wide, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23>
  %r = mul <16 x i16> %both, %v
  ret <16 x i16> %r
}

attributes #0 = { nounwind "target-cpu"="x86-64-v3" }
