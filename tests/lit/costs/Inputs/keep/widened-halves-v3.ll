; Eight bfloat16 widened to float take a broadcast and one vpshufb. From the merged mask: two unpacks and an insert.
target triple = "x86_64-unknown-linux-gnu"

define <8 x float> @f(ptr %p, <8 x float> %acc) #0 {
  %h = load <8 x i16>, ptr %p, align 1
  %lo = shufflevector <8 x i16> <i16 0, i16 0, i16 0, i16 0, i16 poison, i16 poison, i16 poison, i16 poison>, <8 x i16> %h, <8 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11>
  %hi = shufflevector <8 x i16> <i16 poison, i16 poison, i16 poison, i16 poison, i16 0, i16 0, i16 0, i16 0>, <8 x i16> %h, <8 x i32> <i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  %both = shufflevector <8 x i16> %lo, <8 x i16> %hi, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %w = bitcast <16 x i16> %both to <8 x float>
  %r = fadd <8 x float> %acc, %w
  ret <8 x float> %r
}

attributes #0 = { nounwind "target-cpu"="x86-64-v3" }
