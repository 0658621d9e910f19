; The backend loads the high half in place only from these types.
target triple = "x86_64-unknown-linux-gnu"

define <8 x i16> @two_halves(ptr %p, ptr %q) #0 {
  %low = load <2 x float>, ptr %p, align 1
  %high = load <2 x float>, ptr %q, align 1
  %both = shufflevector <2 x float> %low, <2 x float> %high, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %r = bitcast <4 x float> %both to <8 x i16>
  ret <8 x i16> %r
}

; The truncations are packs only while they are known to lose nothing.
define void @sum_and_difference(<16 x i32> %a, <16 x i32> %b, ptr %p, ptr %q) #0 {
  %sum = add <16 x i32> %a, %b
  %difference = sub <16 x i32> %a, %b
  %x = trunc nsw <16 x i32> %sum to <16 x i16>
  %y = trunc nsw <16 x i32> %difference to <16 x i16>
  store <16 x i16> %x, ptr %p
  store <16 x i16> %y, ptr %q
  ret void
}

; The loop has a pmaddwd only while it sees where the factor was extended.
define void @scaled(<8 x i8> %factors, ptr %p, i1 %again) "target-cpu"="x86-64" "target-features"="+sse2" {
entry:
  %splat = shufflevector <8 x i8> %factors, <8 x i8> poison, <8 x i32> zeroinitializer
  %factor = zext <8 x i8> %splat to <8 x i32>
  br label %loop
loop:
  %bytes = load volatile <8 x i8>, ptr %p
  %wide = sext <8 x i8> %bytes to <8 x i32>
  %product = mul <8 x i32> %factor, %wide
  store <8 x i32> %product, ptr %p
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

attributes #0 = { "target-cpu"="x86-64-v3" }
