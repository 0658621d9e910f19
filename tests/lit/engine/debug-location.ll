; RUN: %opt -passes=lanefold -S %s | FileCheck %s

; CHECK: add <2 x i8> %a, %b, !dbg ![[AT:[0-9]+]]
; CHECK-NEXT: %sum = shufflevector {{.*}}, !dbg ![[AT]]
; CHECK-NEXT: #dbg_value(<2 x i8> %sum,
; CHECK: ![[AT]] = !DILocation(line: 7,
define <2 x i8> @f(<2 x i8> %a, <2 x i8> %b) !dbg !3 {
  %x = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>, !dbg !4
  %y = shufflevector <2 x i8> %b, <2 x i8> poison, <2 x i32> <i32 1, i32 0>, !dbg !4
  %sum = add <2 x i8> %x, %y, !dbg !5
    #dbg_value(<2 x i8> %sum, !6, !DIExpression(), !5)
  ret <2 x i8> %sum
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 6, scope: !3)
!5 = !DILocation(line: 7, scope: !3)
!6 = !DILocalVariable(name: "sum", scope: !3)
