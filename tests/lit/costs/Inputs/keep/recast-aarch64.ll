; A scalar stays in the kind of register that it is in.
target triple = "aarch64-unknown-linux-gnu"

define <2 x double> @bits_into_lane(<2 x double> %v, i64 %bits) {
  %words = bitcast <2 x double> %v to <2 x i64>
  %changed = insertelement <2 x i64> %words, i64 %bits, i64 1
  %r = bitcast <2 x i64> %changed to <2 x double>
  ret <2 x double> %r
}

define <2 x float> @zero_beside(float %x) {
  %v = insertelement <2 x float> poison, float %x, i64 0
  %words = bitcast <2 x float> %v to <2 x i32>
  %cleared = insertelement <2 x i32> %words, i32 0, i64 1
  %r = bitcast <2 x i32> %cleared to <2 x float>
  ret <2 x float> %r
}
