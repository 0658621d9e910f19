; Each of two plugins in one process runs its own rules, in either order.
; DEFINE: %{both} = opt -load-pass-plugin %first -load-pass-plugin %second -S %s
; DEFINE: %{swapped} = opt -load-pass-plugin %second -load-pass-plugin %first -S %s
; RUN: %{both} -passes=first | FileCheck %s --check-prefixes=FIRST,NOT-SECOND
; RUN: %{both} -passes=second | FileCheck %s --check-prefixes=NOT-FIRST,SECOND
; RUN: %{swapped} -passes=first | FileCheck %s --check-prefixes=FIRST,NOT-SECOND
; RUN: %{swapped} -passes=second | FileCheck %s --check-prefixes=NOT-FIRST,SECOND
; RUN: %{both} -passes=first,second | FileCheck %s --check-prefixes=FIRST,SECOND

; One counter numbers the rewrites of both.
; RUN: %{both} -passes=first,second -debug-counter=lanefold-rewrite=0 | FileCheck %s --check-prefixes=FIRST,NOT-SECOND
; RUN: %{both} -passes=second,first -debug-counter=lanefold-rewrite=99 | FileCheck %s --check-prefixes=NOT-FIRST,NOT-SECOND

; FIRST: ret <2 x i8> %a
; NOT-FIRST: ret <2 x i8> %same
define <2 x i8> @lanes(<2 x i8> %a) {
  %same = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %same
}

; SECOND: ret <3 x i8> %a
; NOT-SECOND: ret <3 x i8> %same
define <3 x i8> @arithmetic(<3 x i8> %a, <3 x i8> %b) {
  %sum = add <3 x i8> %a, %b
  %same = sub <3 x i8> %sum, %b
  ret <3 x i8> %same
}
