declare void @use(<vscale x 2 x i8>)

define <vscale x 2 x i8> @src_reverses_cancel(<vscale x 2 x i8> %v) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  %b = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %a)
  ret <vscale x 2 x i8> %b
}
define <vscale x 2 x i8> @tgt_reverses_cancel(<vscale x 2 x i8> %v) {
  ret <vscale x 2 x i8> %v
}

define <vscale x 2 x i8> @src_with_a_user(<vscale x 2 x i8> %v) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  call void @use(<vscale x 2 x i8> %a)
  %b = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %a)
  ret <vscale x 2 x i8> %b
}
define <vscale x 2 x i8> @tgt_with_a_user(<vscale x 2 x i8> %v) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  call void @use(<vscale x 2 x i8> %a)
  ret <vscale x 2 x i8> %v
}

define i8 @src_last_lane_at_one_vscale(<vscale x 2 x i8> %v) vscale_range(1,1) {
  %a = call <vscale x 2 x i8> @llvm.vector.reverse.nxv2i8(<vscale x 2 x i8> %v)
  %r = extractelement <vscale x 2 x i8> %a, i64 0
  ret i8 %r
}
define i8 @tgt_last_lane_at_one_vscale(<vscale x 2 x i8> %v) vscale_range(1,1) {
  %r = extractelement <vscale x 2 x i8> %v, i64 1
  ret i8 %r
}

define ptr @src_stride(ptr %p) {
  %q = getelementptr <vscale x 2 x i16>, ptr %p, i64 1
  ret ptr %q
}
define ptr @tgt_stride(ptr %p) {
  %v = call i64 @llvm.vscale.i64()
  %n = shl i64 %v, 2
  %q = getelementptr i8, ptr %p, i64 %n
  ret ptr %q
}

define <vscale x 2 x i16> @src_forwarded(ptr %p, <vscale x 2 x i16> %v) {
  store <vscale x 2 x i16> %v, ptr %p
  %r = load <vscale x 2 x i16>, ptr %p
  ret <vscale x 2 x i16> %r
}
define <vscale x 2 x i16> @tgt_forwarded(ptr %p, <vscale x 2 x i16> %v) {
  store <vscale x 2 x i16> %v, ptr %p
  ret <vscale x 2 x i16> %v
}

define void @src_all_lanes_stored(ptr %p, <vscale x 2 x i16> %v) {
  call void @llvm.masked.store.nxv2i16.p0(<vscale x 2 x i16> %v, ptr align 2 %p, <vscale x 2 x i1> splat (i1 true))
  ret void
}
define void @tgt_all_lanes_stored(ptr %p, <vscale x 2 x i16> %v) {
  store <vscale x 2 x i16> %v, ptr %p, align 2
  ret void
}

define <vscale x 2 x i16> @src_all_lanes_loaded(ptr %p) {
  %r = call <vscale x 2 x i16> @llvm.masked.load.nxv2i16.p0(ptr align 2 %p, <vscale x 2 x i1> splat (i1 true), <vscale x 2 x i16> poison)
  ret <vscale x 2 x i16> %r
}
define <vscale x 2 x i16> @tgt_all_lanes_loaded(ptr %p) {
  %r = load <vscale x 2 x i16>, ptr %p, align 2
  ret <vscale x 2 x i16> %r
}

define i16 @src_first_lane_loaded(ptr %p) {
  %v = load <vscale x 2 x i16>, ptr %p
  %r = extractelement <vscale x 2 x i16> %v, i64 0
  ret i16 %r
}
define i16 @tgt_first_lane_loaded(ptr %p) {
  %r = load i16, ptr %p
  ret i16 %r
}
