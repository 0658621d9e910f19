; RUN: opt -load-pass-plugin %first -passes=first -S %s | FileCheck %s

; CHECK: ret <2 x i8> %same
define <2 x i8> @left_alone(<2 x i8> %a) noinline optnone {
  %same = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %same
}

; CHECK: ret <2 x i8> %a
define <2 x i8> @folded(<2 x i8> %a) noinline {
  %same = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %same
}
