declare void @use(<vscale x 2 x i8>)

define i8 @src_last_lane_is_not_the_second(<vscale x 2 x i8> %v) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  %r = extractelement <vscale x 2 x i8> %a, i64 0
  ret i8 %r
}
define i8 @tgt_last_lane_is_not_the_second(<vscale x 2 x i8> %v) {
  %r = extractelement <vscale x 2 x i8> %v, i64 1
  ret i8 %r
}

define i8 @src_lane_past_the_least(<vscale x 2 x i8> %v) {
  %r = extractelement <vscale x 2 x i8> %v, i64 20
  ret i8 %r
}
define i8 @tgt_lane_past_the_least(<vscale x 2 x i8> %v) {
  ret i8 poison
}

define <vscale x 2 x i8> @src_doubled_undef(<vscale x 2 x i8> %v) {
  %r = mul <vscale x 2 x i8> %v, splat (i8 2)
  ret <vscale x 2 x i8> %r
}
define <vscale x 2 x i8> @tgt_doubled_undef(<vscale x 2 x i8> %v) {
  %r = add <vscale x 2 x i8> %v, %v
  ret <vscale x 2 x i8> %r
}

define void @src_fixed_store(ptr %p) {
  store <vscale x 2 x i16> zeroinitializer, ptr %p
  ret void
}
define void @tgt_fixed_store(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define void @src_fixed_size_is_not_enough(ptr dereferenceable(32) %p) {
  ret void
}
define void @tgt_fixed_size_is_not_enough(ptr dereferenceable(32) %p) {
  %v = load <vscale x 2 x i16>, ptr %p, align 1
  ret void
}
