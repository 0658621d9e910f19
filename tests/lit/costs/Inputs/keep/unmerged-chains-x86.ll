; The backend does not merge these chains itself, and the merged masks cost more.
target triple = "x86_64-unknown-linux-gnu"

define <4 x i32> @lone_lane_of_words(<4 x i32> %a, <4 x i32> %b) "target-cpu"="x86-64-v2" {
  %x = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 2, i32 6, i32 3, i32 7>
  %r = shufflevector <4 x i32> %b, <4 x i32> %x, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  ret <4 x i32> %r
}

define <16 x i8> @lone_lane_of_bytes(<16 x i8> %a, <16 x i8> %b) "target-cpu"="x86-64-v2" {
  %x = shufflevector <16 x i8> %a, <16 x i8> %b, <16 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14, i32 16, i32 18, i32 20, i32 22, i32 24, i32 26, i32 28, i32 30>
  %r = shufflevector <16 x i8> %x, <16 x i8> %a, <16 x i32> <i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30>
  ret <16 x i8> %r
}

define <8 x i32> @words_across_blocks(<8 x i32> %a, <8 x i32> %b) "target-cpu"="x86-64-v3" {
  %x = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 2, i32 10, i32 3, i32 11, i32 6, i32 14, i32 7, i32 15>
  %r = shufflevector <8 x i32> %b, <8 x i32> %x, <8 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11>
  ret <8 x i32> %r
}

define <16 x i16> @halfwords_across_blocks(<16 x i16> %a, <16 x i16> %b) "target-cpu"="x86-64-v3" {
  %x = shufflevector <16 x i16> %b, <16 x i16> %a, <16 x i32> <i32 0, i32 16, i32 1, i32 17, i32 2, i32 18, i32 3, i32 19, i32 4, i32 20, i32 5, i32 21, i32 6, i32 22, i32 7, i32 23>
  %r = shufflevector <16 x i16> %b, <16 x i16> %x, <16 x i32> <i32 0, i32 16, i32 2, i32 18, i32 4, i32 20, i32 6, i32 22, i32 8, i32 24, i32 10, i32 26, i32 12, i32 28, i32 14, i32 30>
  ret <16 x i16> %r
}

define <32 x i8> @bytes_across_blocks(<32 x i8> %a, <32 x i8> %b) "target-cpu"="x86-64-v4" {
  %x = shufflevector <32 x i8> %a, <32 x i8> poison, <32 x i32> <i32 3, i32 2, i32 1, i32 0, i32 7, i32 6, i32 5, i32 4, i32 11, i32 10, i32 9, i32 8, i32 15, i32 14, i32 13, i32 12, i32 19, i32 18, i32 17, i32 16, i32 23, i32 22, i32 21, i32 20, i32 27, i32 26, i32 25, i32 24, i32 31, i32 30, i32 29, i32 28>
  %r = shufflevector <32 x i8> %x, <32 x i8> %b, <32 x i32> <i32 0, i32 32, i32 1, i32 33, i32 2, i32 34, i32 3, i32 35, i32 4, i32 36, i32 5, i32 37, i32 6, i32 38, i32 7, i32 39, i32 8, i32 40, i32 9, i32 41, i32 10, i32 42, i32 11, i32 43, i32 12, i32 44, i32 13, i32 45, i32 14, i32 46, i32 15, i32 47>
  ret <32 x i8> %r
}
