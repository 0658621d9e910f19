; Merged strided shuffles need more table constants.
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, ptr %q) #0 {
  %all = load <128 x i8>, ptr %p, align 1
  %l0 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 0, i32 8, i32 16, i32 24, i32 32, i32 40, i32 48, i32 56, i32 64, i32 72, i32 80, i32 88, i32 96, i32 104, i32 112, i32 120>
  %l0.w = zext <16 x i8> %l0 to <16 x i16>
  %r0 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 4, i32 12, i32 20, i32 28, i32 36, i32 44, i32 52, i32 60, i32 68, i32 76, i32 84, i32 92, i32 100, i32 108, i32 116, i32 124>
  %r0.w = zext <16 x i8> %r0 to <16 x i16>
  %t0 = add nuw nsw <16 x i16> %l0.w, splat (i16 1)
  %s0 = add nuw nsw <16 x i16> %t0, %r0.w
  %l1 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 1, i32 9, i32 17, i32 25, i32 33, i32 41, i32 49, i32 57, i32 65, i32 73, i32 81, i32 89, i32 97, i32 105, i32 113, i32 121>
  %l1.w = zext <16 x i8> %l1 to <16 x i16>
  %r1 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 5, i32 13, i32 21, i32 29, i32 37, i32 45, i32 53, i32 61, i32 69, i32 77, i32 85, i32 93, i32 101, i32 109, i32 117, i32 125>
  %r1.w = zext <16 x i8> %r1 to <16 x i16>
  %t1 = add nuw nsw <16 x i16> %l1.w, splat (i16 1)
  %s1 = add nuw nsw <16 x i16> %t1, %r1.w
  %l2 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 2, i32 10, i32 18, i32 26, i32 34, i32 42, i32 50, i32 58, i32 66, i32 74, i32 82, i32 90, i32 98, i32 106, i32 114, i32 122>
  %l2.w = zext <16 x i8> %l2 to <16 x i16>
  %r2 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 6, i32 14, i32 22, i32 30, i32 38, i32 46, i32 54, i32 62, i32 70, i32 78, i32 86, i32 94, i32 102, i32 110, i32 118, i32 126>
  %r2.w = zext <16 x i8> %r2 to <16 x i16>
  %t2 = add nuw nsw <16 x i16> %l2.w, splat (i16 1)
  %s2 = add nuw nsw <16 x i16> %t2, %r2.w
  %l3 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 3, i32 11, i32 19, i32 27, i32 35, i32 43, i32 51, i32 59, i32 67, i32 75, i32 83, i32 91, i32 99, i32 107, i32 115, i32 123>
  %l3.w = zext <16 x i8> %l3 to <16 x i16>
  %r3 = shufflevector <128 x i8> %all, <128 x i8> poison, <16 x i32> <i32 7, i32 15, i32 23, i32 31, i32 39, i32 47, i32 55, i32 63, i32 71, i32 79, i32 87, i32 95, i32 103, i32 111, i32 119, i32 127>
  %r3.w = zext <16 x i8> %r3 to <16 x i16>
  %t3 = add nuw nsw <16 x i16> %l3.w, splat (i16 1)
  %s3 = add nuw nsw <16 x i16> %t3, %r3.w
  %j0 = shufflevector <16 x i16> %s0, <16 x i16> %s1, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %h0 = lshr <32 x i16> %j0, splat (i16 1)
  %n0 = trunc nuw <32 x i16> %h0 to <32 x i8>
  %j2 = shufflevector <16 x i16> %s2, <16 x i16> %s3, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %h2 = lshr <32 x i16> %j2, splat (i16 1)
  %n2 = trunc nuw <32 x i16> %h2 to <32 x i8>
  %out = shufflevector <32 x i8> %n0, <32 x i8> %n2, <64 x i32> <i32 0, i32 16, i32 32, i32 48, i32 1, i32 17, i32 33, i32 49, i32 2, i32 18, i32 34, i32 50, i32 3, i32 19, i32 35, i32 51, i32 4, i32 20, i32 36, i32 52, i32 5, i32 21, i32 37, i32 53, i32 6, i32 22, i32 38, i32 54, i32 7, i32 23, i32 39, i32 55, i32 8, i32 24, i32 40, i32 56, i32 9, i32 25, i32 41, i32 57, i32 10, i32 26, i32 42, i32 58, i32 11, i32 27, i32 43, i32 59, i32 12, i32 28, i32 44, i32 60, i32 13, i32 29, i32 45, i32 61, i32 14, i32 30, i32 46, i32 62, i32 15, i32 31, i32 47, i32 63>
  store <64 x i8> %out, ptr %q, align 1
  ret void
}

attributes #0 = { nounwind vscale_range(1,16) "target-cpu"="neoverse-v1" }
