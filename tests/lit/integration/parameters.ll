; DEFINE: %{run} = opt -load-pass-plugin %first -S %s
; RUN: %{run} -passes=first | FileCheck %s --check-prefixes=IDENTITY,MERGE
; RUN: %{run} -passes='first<disable=merge>' | FileCheck %s --check-prefixes=IDENTITY,NO-MERGE
; RUN: %{run} -passes='first<only=merge>' | FileCheck %s --check-prefixes=NO-IDENTITY,MERGE
; RUN: %{run} -passes='first<only=merge;only=identity;disable=merge>' | FileCheck %s --check-prefixes=IDENTITY,NO-MERGE
; RUN: %{run} -passes=first -debug-counter=lanefold-rewrite=0 | FileCheck %s --check-prefixes=IDENTITY,NO-MERGE
; RUN: %{run} -passes=first -debug-counter=lanefold-rewrite=0-1 | FileCheck %s --check-prefixes=IDENTITY,MERGE
; RUN: %{run} -passes=first -debug-counter=lanefold-rewrite=99 | FileCheck %s --check-prefixes=NO-IDENTITY,NO-MERGE

; RUN: %{run} -passes='first<counts>' -disable-output 2>&1 | FileCheck %s --check-prefix=COUNTS --implicit-check-not=first
; COUNTS: 1 first identity
; COUNTS: 1 first merge

; RUN: %{run} -passes='first<counts;only=merge;disable=identity>' -print-pipeline-passes -disable-output | FileCheck %s --check-prefix=PIPELINE
; PIPELINE: function(first<disable=identity;only=merge;counts>)

; RUN: %{run} -passes=first -print-after=first -disable-output 2>&1 | FileCheck %s --check-prefix=DUMP
; DUMP: IR Dump After {{.*}} on identity

; RUN: %exits 1 %{run} -passes='first<disable=marge>' | FileCheck %s --check-prefix=NAME
; NAME: first: no rule is named 'marge'
; RUN: %exits 1 %{run} -passes='first<enable=merge>' | FileCheck %s --check-prefix=KEY
; KEY: first: unknown parameter 'enable=merge'

; IDENTITY: ret <2 x i8> %a
; NO-IDENTITY: ret <2 x i8> %same
define <2 x i8> @identity(<2 x i8> %a) {
  %same = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %same
}

; MERGE: %outer = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 3, i32 0>
; NO-MERGE: %outer = shufflevector <2 x i8> %inner,
define <2 x i8> @merge(<2 x i8> %a, <2 x i8> %b) {
  %inner = shufflevector <2 x i8> %a, <2 x i8> %b, <2 x i32> <i32 0, i32 3>
  %outer = shufflevector <2 x i8> %inner, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %outer
}
