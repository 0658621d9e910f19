; DEFINE: %{run} = opt -load-pass-plugin %first -passes=first -disable-output %s
; RUN: %{run} 2>&1 | count 0
; RUN: %{run} -pass-remarks=first 2>&1 | FileCheck %s --check-prefix=MADE --implicit-check-not=remark
; RUN: %{run} -pass-remarks-missed=first 2>&1 | FileCheck %s --check-prefix=MISSED --implicit-check-not=identity
; RUN: %{run} -pass-remarks-output=- | FileCheck %s --check-prefix=YAML

; MADE: remark: {{.*}} rule 'identity' (first.rules:3) rewrote shufflevector
; YAML: --- !Passed
; YAML-NEXT: Pass: first
; YAML: Function: made
; YAML: Rule: identity
define <2 x i8> @made(<2 x i8> %a) {
  %same = shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i8> %same
}

; MISSED: remark: {{.*}} rule 'scalar_product' (first.rules:{{[0-9]+}}) matched extractelement, but its result is no cheaper
define i8 @missed(<2 x i8> %a, <2 x i8> %b, ptr %out) {
  %product = mul <2 x i8> %a, %b
  store <2 x i8> %product, ptr %out
  %lane = extractelement <2 x i8> %product, i32 1
  ret i8 %lane
}
