; Pieces of <2 x i8> and <4 x i8>, which are not legal types, merged into one table lookup.
target triple = "aarch64-unknown-linux-gnu"

define <8 x i8> @f(ptr %p, ptr %q, i8 %x, i8 %y) #0 {
  %two = load <2 x i8>, ptr %p
  %four = load <4 x i8>, ptr %q
  %a = shufflevector <2 x i8> %two, <2 x i8> poison, <8 x i32> <i32 poison, i32 0, i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %b = insertelement <8 x i8> %a, i8 %x, i64 0
  %c = insertelement <8 x i8> %b, i8 %y, i64 3
  %d = shufflevector <4 x i8> %four, <4 x i8> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison>
  %r = shufflevector <8 x i8> %c, <8 x i8> %d, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 9, i32 10, i32 11>
  ret <8 x i8> %r
}

attributes #0 = { nounwind "target-cpu"="generic" "target-features"="+neon" }
