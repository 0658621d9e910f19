; A second run changes nothing.
; RUN: %opt -mtriple=x86_64 -passes=lanefold -S < %s > %t.x86
; RUN: %opt -passes=lanefold -S < %t.x86 | diff %t.x86 -
; RUN: %opt -mtriple=riscv64 -passes=lanefold -S < %s > %t.riscv
; RUN: %opt -passes=lanefold -S < %t.riscv | diff %t.riscv -

; Once lanes are blanked, both users of the phi start with the same one.
define <4 x i16> @recurrence(<8 x i16> %0, <4 x i16> %1) {
  br label %3

3:                                                ; preds = %3, %2
  %4 = phi <8 x i16> [ %0, %2 ], [ %7, %3 ]
  %5 = shufflevector <8 x i16> %4, <8 x i16> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %6 = add <4 x i16> %1, %5
  %7 = shufflevector <4 x i16> zeroinitializer, <4 x i16> %6, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 0, i32 5, i32 2, i32 7>
  br i1 true, label %3, label %8

8:                                                ; preds = %3
  %9 = shufflevector <8 x i16> %4, <8 x i16> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  ret <4 x i16> %9
}

; The demand for %5 passes through many users.
define <3 x i16> @deep_demand(<8 x i16> %0, <8 x i1> %1) {
  %3 = insertelement <8 x i1> %1, i1 false, i64 6
  %4 = select <8 x i1> %3, <8 x i16> %0, <8 x i16> <i16 -4, i16 512, i16 4096, i16 32767, i16 -2, i16 -2, i16 -28996, i16 2>
  %5 = shufflevector <8 x i16> %4, <8 x i16> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %6 = zext <4 x i16> %5 to <4 x i32>
  %7 = call <4 x i32> @llvm.umax.v4i32(<4 x i32> zeroinitializer, <4 x i32> %6)
  %8 = icmp slt <4 x i32> %7, splat (i32 128)
  %9 = select <4 x i1> %8, <4 x i32> %6, <4 x i32> splat (i32 128)
  %10 = shl <4 x i32> %9, splat (i32 7)
  %11 = trunc <4 x i32> %10 to <4 x i16>
  %12 = shufflevector <4 x i16> %11, <4 x i16> zeroinitializer, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %13 = shufflevector <8 x i16> %12, <8 x i16> %4, <3 x i32> <i32 8, i32 1, i32 2>
  ret <3 x i16> %13
}

; %4 is priced both for itself and for the phi in the loop.
define <16 x i8> @two_prices(ptr %0, <8 x i32> %1) "target-features"="+avx2" {
  %3 = load <32 x i8>, ptr %0, align 1
  %4 = shufflevector <32 x i8> %3, <32 x i8> undef, <16 x i32> <i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 poison, i32 23, i32 poison, i32 21, i32 poison, i32 19, i32 18, i32 17, i32 16>
  br label %5

5:                                                ; preds = %5, %2
  %6 = phi <16 x i8> [ %4, %2 ], [ %8, %5 ]
  %7 = bitcast <8 x i32> %1 to <32 x i8>
  %8 = shufflevector <32 x i8> %7, <32 x i8> undef, <16 x i32> <i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 poison, i32 23, i32 poison, i32 21, i32 poison, i32 19, i32 18, i32 17, i32 16>
  call void @use(<16 x i8> %6)
  br label %5
}

declare void @use(<16 x i8>)

; The demand for the new shuffle is first asked from another place than in a second run.
define <32 x i8> @long_way_to_user(<32 x i8> %0, <64 x i8> %1, <32 x i16> %2) "target-features"="+avx2" {
  %4 = shufflevector <64 x i8> %1, <64 x i8> poison, <32 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14, i32 16, i32 18, i32 20, i32 22, i32 24, i32 26, i32 28, i32 30, i32 32, i32 34, i32 36, i32 38, i32 40, i32 42, i32 44, i32 46, i32 48, i32 50, i32 52, i32 54, i32 56, i32 58, i32 60, i32 62>
  %5 = sext <32 x i8> %4 to <32 x i16>
  %6 = add <32 x i16> %2, %5
  %7 = icmp ugt <32 x i16> %6, splat (i16 -129)
  %8 = select <32 x i1> %7, <32 x i16> %5, <32 x i16> splat (i16 -129)
  %9 = mul <32 x i16> %8, %8
  %10 = sub <32 x i16> %9, %2
  %11 = mul <32 x i16> %10, splat (i16 -129)
  %12 = trunc <32 x i16> %11 to <32 x i8>
  %13 = call <32 x i8> @llvm.x86.avx2.pavg.b(<32 x i8> %0, <32 x i8> %12)
  %14 = shufflevector <32 x i8> %0, <32 x i8> %13, <32 x i32> <i32 0, i32 32, i32 1, i32 33, i32 2, i32 34, i32 3, i32 35, i32 4, i32 36, i32 5, i32 37, i32 6, i32 38, i32 7, i32 39, i32 8, i32 40, i32 9, i32 41, i32 10, i32 42, i32 11, i32 43, i32 12, i32 44, i32 13, i32 45, i32 14, i32 46, i32 15, i32 47>
  ret <32 x i8> %14
}
