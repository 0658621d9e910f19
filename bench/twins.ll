; For generalize.py: the source of the pair of each name, at another length and width and with
; other masks and constants, as far as the fold allows.
target triple = "x86_64-unknown-linux-gnu"

define <16 x i8> @blend_all_off(<16 x i8> %a, <16 x i8> %b) #0 {
  %t0 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %a, <16 x i8> %b, <16 x i8> <i8 0, i8 3, i8 6, i8 9, i8 12, i8 15, i8 18, i8 21, i8 24, i8 27, i8 30, i8 33, i8 36, i8 39, i8 42, i8 45>)
  ret <16 x i8> %t0
}

define <4 x double> @blend_all_on(<4 x double> %a, <4 x double> %b) #0 {
  %t0 = call <4 x double> @llvm.x86.avx.blendv.pd.256(<4 x double> %a, <4 x double> %b, <4 x double> <double -3.0, double -0.0, double -8.0, double -1.5>)
  ret <4 x double> %t0
}

define <16 x i8> @blend_equal_arms(<16 x i8> %a, <16 x i8> %b) #0 {
  %t0 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %a, <16 x i8> %a, <16 x i8> %b)
  ret <16 x i8> %t0
}

define <2 x double> @blend_poison_arm(<2 x double> %a, <2 x double> %b) #0 {
  %t0 = call <2 x double> @llvm.x86.sse41.blendvpd(<2 x double> poison, <2 x double> %a, <2 x double> %b)
  ret <2 x double> %t0
}

define <8 x i16> @convoluted_splat(<8 x i16> %a) #0 {
  %t0 = shufflevector <8 x i16> %a, <8 x i16> undef, <8 x i32> <i32 2, i32 2, i32 2, i32 2, i32 poison, i32 poison, i32 poison, i32 poison>
  %t1 = shufflevector <8 x i16> %t0, <8 x i16> %a, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 10, i32 10, i32 poison, i32 poison>
  %t2 = shufflevector <8 x i16> %t1, <8 x i16> %a, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 10, i32 10>
  ret <8 x i16> %t2
}

define <4 x ptr> @gpu_pointer_lanes(<4 x ptr> %a) #0 {
  %t0 = shufflevector <4 x ptr> %a, <4 x ptr> poison, <4 x i32> <i32 3, i32 2, i32 2, i32 2>
  %t1 = extractelement <4 x ptr> %t0, i64 1
  %t2 = insertelement <4 x ptr> %t0, ptr %t1, i64 0
  ret <4 x ptr> %t2
}

define <8 x i16> @insert_extract_chain(<8 x i16> %a, <8 x i16> %b) #0 {
  %t0 = extractelement <8 x i16> %a, i64 5
  %t1 = insertelement <8 x i16> %b, i16 %t0, i64 2
  %t2 = extractelement <8 x i16> %b, i64 1
  %t3 = insertelement <8 x i16> %t1, i16 %t2, i64 7
  ret <8 x i16> %t3
}

define <4 x i32> @add_add(<4 x i32> %a) #0 {
  %t0 = add nsw <4 x i32> %a, <i32 70000, i32 -5, i32 1, i32 0>
  %t1 = add nsw <4 x i32> %t0, <i32 9, i32 8, i32 -70000, i32 3>
  ret <4 x i32> %t1
}

define <4 x i32> @add_no_common_bits(<4 x i32> %a, <4 x i32> %b) #0 {
  %t0 = shl <4 x i32> %a, splat (i32 20)
  %t1 = lshr <4 x i32> %b, splat (i32 12)
  %t2 = add <4 x i32> %t0, %t1
  ret <4 x i32> %t2
}

define <4 x float> @cast_after_insert(i32 %a, i32 %b) #0 {
  %t0 = bitcast i32 %a to float
  %t1 = insertelement <4 x float> poison, float %t0, i32 %b
  ret <4 x float> %t1
}

define i64 @cast_after_reduction(<8 x i16> %a) #0 {
  %t0 = sext <8 x i16> %a to <8 x i64>
  %t1 = call i64 @llvm.vector.reduce.or.v8i64(<8 x i64> %t0)
  ret i64 %t1
}

define <4 x i1> @compare_of_add(<4 x i32> %a) #0 {
  %t0 = add nuw <4 x i32> %a, splat (i32 1000)
  %t1 = icmp ult <4 x i32> %t0, splat (i32 70000)
  ret <4 x i1> %t1
}

define <4 x i32> @constant_insert_first(<4 x i32> %a, i32 %b) #0 {
  %t0 = insertelement <4 x i32> %a, i32 %b, i64 3
  %t1 = insertelement <4 x i32> %t0, i32 123456, i64 1
  ret <4 x i32> %t1
}

define i32 @lane_of_binop(<4 x i32> %a, i32 %b) #0 {
  %t0 = sub nsw <4 x i32> splat (i32 -70000), %a
  %t1 = extractelement <4 x i32> %t0, i32 %b
  ret i32 %t1
}

define i64 @lane_of_zext(<8 x i8> %a) #0 {
  %t0 = zext <8 x i8> %a to <8 x i64>
  %t1 = extractelement <8 x i64> %t0, i64 5
  ret i64 %t1
}

define <16 x i8> @logic_before_bitcast(<2 x i64> %a, <2 x i64> %b) #0 {
  %t0 = bitcast <2 x i64> %a to <16 x i8>
  %t1 = bitcast <2 x i64> %b to <16 x i8>
  %t2 = xor <16 x i8> %t0, %t1
  ret <16 x i8> %t2
}

define <4 x i8> @low_lanes_are_scalar(<4 x float> %a, float %b) #0 {
  %t0 = insertelement <4 x float> %a, float %b, i64 0
  %t1 = bitcast <4 x float> %t0 to <16 x i8>
  %t2 = shufflevector <16 x i8> %t1, <16 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i8> %t2
}

define <4 x i32> @mul_power_of_two(<4 x i32> %a) #0 {
  %t0 = mul nuw <4 x i32> %a, <i32 4, i32 65536, i32 8, i32 1>
  ret <4 x i32> %t0
}

define <4 x i32> @narrow_select(<4 x i1> %a, <8 x i32> %b, <8 x i32> %c) #0 {
  %t0 = shufflevector <4 x i1> %a, <4 x i1> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison>
  %t1 = select <8 x i1> %t0, <8 x i32> %b, <8 x i32> %c
  %t2 = shufflevector <8 x i32> %t1, <8 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i32> %t2
}

define i32 @op_on_extracts(<4 x i32> %a, <4 x i32> %b) #0 {
  %t0 = extractelement <4 x i32> %a, i64 0
  %t1 = extractelement <4 x i32> %b, i64 3
  %t2 = sub nsw i32 %t0, %t1
  ret i32 %t2
}

define <4 x i32> @permute_of_cast_splat(<2 x i64> %a) #0 {
  %t0 = shufflevector <2 x i64> %a, <2 x i64> poison, <2 x i32> <i32 0, i32 0>
  %t1 = bitcast <2 x i64> %t0 to <4 x i32>
  %t2 = shufflevector <4 x i32> %t1, <4 x i32> poison, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ret <4 x i32> %t2
}

define i8 @piece_of_inserted(<4 x i32> %a, i32 %b) #0 {
  %t0 = insertelement <4 x i32> %a, i32 %b, i64 2
  %t1 = bitcast <4 x i32> %t0 to <16 x i8>
  %t2 = extractelement <16 x i8> %t1, i64 11
  ret i8 %t2
}

define i32 @product_of_bools(<8 x i1> %a) #0 {
  %t0 = zext <8 x i1> %a to <8 x i32>
  %t1 = call i32 @llvm.vector.reduce.mul.v8i32(<8 x i32> %t0)
  ret i32 %t1
}

define <4 x i32> @reorder_tree(i32 %a, i32 %b) #0 {
  %t0 = insertelement <4 x i32> <i32 9, i32 8, i32 7, i32 6>, i32 %a, i64 3
  %t1 = insertelement <4 x i32> %t0, i32 %b, i64 1
  %t2 = mul nuw <4 x i32> %t1, <i32 2, i32 3, i32 4, i32 5>
  %t3 = xor <4 x i32> %t2, <i32 1, i32 10, i32 100, i32 1000>
  %t4 = shufflevector <4 x i32> %t3, <4 x i32> poison, <4 x i32> <i32 1, i32 3, i32 0, i32 2>
  ret <4 x i32> %t4
}

define <4 x i32> @shuffle_into_select(i1 noundef %a) #0 {
  %t0 = select i1 %a, <4 x i32> <i32 9, i32 8, i32 7, i32 6>, <4 x i32> <i32 -1, i32 -2, i32 -3, i32 -4>
  %t1 = shufflevector <4 x i32> %t0, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, <4 x i32> <i32 7, i32 0, i32 1, i32 4>
  ret <4 x i32> %t1
}

define <8 x i16> @shuffle_of_binops(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) #0 {
  %t0 = mul nsw <8 x i16> %a, %b
  %t1 = mul nuw nsw <8 x i16> %a, %c
  %t2 = shufflevector <8 x i16> %t0, <8 x i16> %t1, <8 x i32> <i32 8, i32 1, i32 2, i32 11, i32 12, i32 5, i32 14, i32 7>
  ret <8 x i16> %t2
}

define <4 x i64> @shuffle_of_casts(<4 x i8> %a, <4 x i8> %b) #0 {
  %t0 = sext <4 x i8> %a to <4 x i64>
  %t1 = sext <4 x i8> %b to <4 x i64>
  %t2 = shufflevector <4 x i64> %t0, <4 x i64> %t1, <4 x i32> <i32 0, i32 4, i32 1, i32 5>
  ret <4 x i64> %t2
}

define i32 @sorted_under_reduction(<2 x i32> %a, <2 x i32> %b) #0 {
  %t0 = shufflevector <2 x i32> %a, <2 x i32> %b, <4 x i32> <i32 3, i32 0, i32 2, i32 1>
  %t1 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %t0)
  ret i32 %t1
}

define <4 x float> @splat_chain(float %a) #0 {
  %t0 = insertelement <4 x float> poison, float %a, i64 3
  %t1 = insertelement <4 x float> %t0, float %a, i64 1
  %t2 = insertelement <4 x float> %t1, float %a, i64 0
  %t3 = insertelement <4 x float> %t2, float %a, i64 2
  ret <4 x float> %t3
}

define i32 @sum_of_bools(<8 x i1> %a) #0 {
  %t0 = zext <8 x i1> %a to <8 x i32>
  %t1 = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %t0)
  ret i32 %t1
}

define i32 @x86_movmsk(<8 x float> %a) #0 {
  %t0 = call i32 @llvm.x86.avx.movmsk.ps.256(<8 x float> %a)
  ret i32 %t0
}

define <16 x i16> @x86_vperm_constant(<16 x i16> %a) #0 {
  %t0 = call <16 x i16> @llvm.x86.avx512.permvar.hi.256(<16 x i16> %a, <16 x i16> <i16 -2, i16 5, i16 12, i16 19, i16 26, i16 33, i16 0, i16 7, i16 14, i16 21, i16 28, i16 -5, i16 2, i16 9, i16 16, i16 23>)
  ret <16 x i16> %t0
}

define <8 x i16> @x86_pmulh_by_one(<8 x i16> %a) #0 {
  %t0 = call <8 x i16> @llvm.x86.sse2.pmulh.w(<8 x i16> %a, <8 x i16> splat (i16 1))
  ret <8 x i16> %t0
}

define <2 x i64> @x86_insertqi(<2 x i64> %a, <2 x i64> %b) #0 {
  %t0 = call <2 x i64> @llvm.x86.sse4a.insertqi(<2 x i64> %a, <2 x i64> %b, i8 16, i8 32)
  ret <2 x i64> %t0
}

define float @amdgpu_cvt_off() #0 {
  %t0 = call float @llvm.amdgcn.cvt.off.f32.i4(i32 5)
  ret float %t0
}

define ptr @lane_of_gep(ptr %a, <4 x i64> %b) #0 {
  %t0 = getelementptr inbounds i32, ptr %a, <4 x i64> %b
  %t1 = extractelement <4 x ptr> %t0, i64 3
  ret ptr %t1
}

define <4 x i32> @load_into_lane(ptr noundef align 16 dereferenceable(16) %a) #0 {
  %t0 = load i32, ptr %a, align 16
  %t1 = insertelement <4 x i32> poison, i32 %t0, i64 0
  ret <4 x i32> %t1
}

define <4 x i32> @masked_load_all_on(ptr %a, <4 x i32> %b) #0 {
  %t0 = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %a, <4 x i1> splat (i1 true), <4 x i32> %b)
  ret <4 x i32> %t0
}

define <2 x double> @x86_maskload(ptr %a, <2 x i1> %b) #0 {
  %t0 = sext <2 x i1> %b to <2 x i64>
  %t1 = call <2 x double> @llvm.x86.avx.maskload.pd(ptr %a, <2 x i64> %t0)
  ret <2 x double> %t1
}

define i1 @all_lanes_by_select_chain(<4 x i1> %a) #0 {
  %t0 = extractelement <4 x i1> %a, i64 2
  %t1 = extractelement <4 x i1> %a, i64 0
  %t2 = select i1 %t0, i1 %t1, i1 false
  %t3 = extractelement <4 x i1> %a, i64 3
  %t4 = select i1 %t2, i1 %t3, i1 false
  %t5 = extractelement <4 x i1> %a, i64 1
  %t6 = select i1 %t4, i1 %t5, i1 false
  ret i1 %t6
}

define <16 x i8> @blendv_low_mask_bits(<16 x i8> %a, <16 x i8> %b, <16 x i8> %c) #0 {
  %t0 = xor <16 x i8> %c, <i8 0, i8 5, i8 10, i8 15, i8 20, i8 25, i8 30, i8 35, i8 40, i8 45, i8 50, i8 55, i8 60, i8 65, i8 70, i8 75>
  %t1 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %a, <16 x i8> %b, <16 x i8> %t0)
  ret <16 x i8> %t1
}

define <8 x i16> @blendv_mask_logic(<8 x i16> %a, <8 x i16> %b, <8 x i1> %c, <8 x i1> %d) #0 {
  %t0 = sext <8 x i1> %c to <8 x i16>
  %t1 = bitcast <8 x i16> %t0 to <4 x i32>
  %t2 = sext <8 x i1> %d to <8 x i16>
  %t3 = bitcast <8 x i16> %t2 to <4 x i32>
  %t4 = or <4 x i32> %t1, %t3
  %t5 = bitcast <4 x i32> %t4 to <16 x i8>
  %t6 = bitcast <8 x i16> %a to <16 x i8>
  %t7 = bitcast <8 x i16> %b to <16 x i8>
  %t8 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %t6, <16 x i8> %t7, <16 x i8> %t5)
  %t9 = bitcast <16 x i8> %t8 to <8 x i16>
  ret <8 x i16> %t9
}

define <32 x i8> @blendv_split_in_halves(<32 x i8> %a, <32 x i8> %b, <32 x i1> %c) #0 {
  %t0 = sext <32 x i1> %c to <32 x i8>
  %t1 = shufflevector <32 x i8> %a, <32 x i8> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %t2 = shufflevector <32 x i8> %b, <32 x i8> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %t3 = shufflevector <32 x i8> %t0, <32 x i8> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %t4 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %t1, <16 x i8> %t2, <16 x i8> %t3)
  %t5 = shufflevector <32 x i8> %a, <32 x i8> poison, <16 x i32> <i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %t6 = shufflevector <32 x i8> %b, <32 x i8> poison, <16 x i32> <i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %t7 = shufflevector <32 x i8> %t0, <32 x i8> poison, <16 x i32> <i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  %t8 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %t5, <16 x i8> %t6, <16 x i8> %t7)
  %t9 = shufflevector <16 x i8> %t4, <16 x i8> %t8, <32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  ret <32 x i8> %t9
}

define <16 x i8> @blendv_then_inverse(<16 x i8> %a, <16 x i8> %b, <16 x i8> %c, <16 x i8> %d) #0 {
  %t0 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %a, <16 x i8> %b, <16 x i8> %d)
  %t1 = xor <16 x i8> %d, splat (i8 -128)
  %t2 = call <16 x i8> @llvm.x86.sse41.pblendvb(<16 x i8> %t0, <16 x i8> %c, <16 x i8> %t1)
  ret <16 x i8> %t2
}

define <2 x i64> @double_unpack_through_bitcast(<8 x i16> %a) #0 {
  %t0 = shufflevector <8 x i16> %a, <8 x i16> poison, <8 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3>
  %t1 = bitcast <8 x i16> %t0 to <4 x i32>
  %t2 = shufflevector <4 x i32> %t1, <4 x i32> poison, <4 x i32> <i32 2, i32 2, i32 3, i32 3>
  %t3 = bitcast <4 x i32> %t2 to <2 x i64>
  %t4 = ashr <2 x i64> %t3, splat (i64 48)
  ret <2 x i64> %t4
}

define <4 x i32> @insert_under_poison_lane(i32 %a, i32 %b) #0 {
  %t0 = mul i32 %a, 9
  %t1 = insertelement <4 x i32> poison, i32 %t0, i64 2
  %t2 = insertelement <4 x i32> %t1, i32 %b, i64 0
  %t3 = add <4 x i32> %t2, <i32 4, i32 5, i32 poison, i32 7>
  ret <4 x i32> %t3
}

define <8 x i32> @low_bit_blend(<8 x i32> %a, <8 x i32> %b, <8 x i32> %c) #0 {
  %t0 = shl <8 x i32> %c, splat (i32 31)
  %t1 = icmp slt <8 x i32> %t0, splat (i32 0)
  %t2 = select <8 x i1> %t1, <8 x i32> %a, <8 x i32> %b
  ret <8 x i32> %t2
}

define <8 x i16> @nested_shared_operand(<8 x i16> %a, <8 x i16> %b) #0 {
  %t0 = shufflevector <8 x i16> %a, <8 x i16> %b, <8 x i32> <i32 0, i32 9, i32 2, i32 11, i32 4, i32 13, i32 poison, i32 15>
  %t1 = shufflevector <8 x i16> %t0, <8 x i16> %a, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 12, i32 5, i32 14, i32 7>
  ret <8 x i16> %t1
}

define i64 @pack_by_or_reduction(<2 x i32> %a) #0 {
  %t0 = zext <2 x i32> %a to <2 x i64>
  %t1 = shl <2 x i64> %t0, <i64 0, i64 32>
  %t2 = call i64 @llvm.vector.reduce.or.v2i64(<2 x i64> %t1)
  ret i64 %t2
}

define i8 @partial_reduction(<16 x i8> %a) #0 {
  %t0 = shufflevector <16 x i8> %a, <16 x i8> poison, <16 x i32> <i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %t1 = xor <16 x i8> %a, %t0
  %t2 = shufflevector <16 x i8> %t1, <16 x i8> poison, <16 x i32> <i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %t3 = xor <16 x i8> %t1, %t2
  %t4 = extractelement <16 x i8> %t3, i64 0
  ret i8 %t4
}

define <8 x i32> @permute_then_merge(<8 x i32> %a, <8 x i32> %b) #0 {
  %t0 = shufflevector <8 x i32> %a, <8 x i32> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 poison, i32 poison>
  %t1 = shufflevector <8 x i32> %t0, <8 x i32> %b, <8 x i32> <i32 1, i32 9, i32 3, i32 11, i32 5, i32 13, i32 14, i32 15>
  ret <8 x i32> %t1
}

define <8 x i1> @reverse_compare_reverse(<8 x i32> %a) #0 {
  %t0 = shufflevector <8 x i32> %a, <8 x i32> poison, <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 0>
  %t1 = icmp sgt <8 x i32> %t0, splat (i32 -70000)
  %t2 = shufflevector <8 x i1> %t1, <8 x i1> poison, <8 x i32> <i32 7, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>
  ret <8 x i1> %t2
}

define <4 x i64> @shift_in_one_lane(<4 x i64> %a, i64 %b) #0 {
  %t0 = shufflevector <4 x i64> %a, <4 x i64> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %t1 = insertelement <4 x i64> poison, i64 %b, i64 0
  %t2 = shufflevector <4 x i64> %t1, <4 x i64> %t0, <4 x i32> <i32 0, i32 poison, i32 4, i32 5>
  %t3 = shufflevector <4 x i64> %t0, <4 x i64> %t2, <4 x i32> <i32 4, i32 1, i32 6, i32 3>
  ret <4 x i64> %t3
}

define <2 x i64> @sign_splat_by_halves(<2 x i64> %a) #0 {
  %t0 = bitcast <2 x i64> %a to <4 x i32>
  %t1 = ashr <4 x i32> %t0, splat (i32 31)
  %t2 = shufflevector <4 x i32> %t1, <4 x i32> poison, <4 x i32> <i32 1, i32 1, i32 3, i32 3>
  %t3 = bitcast <4 x i32> %t2 to <2 x i64>
  ret <2 x i64> %t3
}

define <8 x double> @split_halves_commuted(<8 x double> %a) #0 {
  %t0 = shufflevector <8 x double> %a, <8 x double> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %t1 = shufflevector <8 x double> %a, <8 x double> poison, <4 x i32> <i32 7, i32 6, i32 5, i32 4>
  %t2 = shufflevector <8 x double> %a, <8 x double> poison, <4 x i32> <i32 5, i32 5, i32 5, i32 5>
  %t3 = fmul nnan <4 x double> %t0, %t2
  %t4 = fmul nnan <4 x double> %t2, %t1
  %t5 = shufflevector <4 x double> %t3, <4 x double> %t4, <8 x i32> <i32 3, i32 2, i32 1, i32 0, i32 7, i32 6, i32 5, i32 4>
  ret <8 x double> %t5
}

define i1 @sum_of_bool_splat(i1 %a) #0 {
  %t0 = insertelement <8 x i1> poison, i1 %a, i64 3
  %t1 = shufflevector <8 x i1> %t0, <8 x i1> poison, <8 x i32> <i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3, i32 3>
  %t2 = call i1 @llvm.vector.reduce.add.v8i1(<8 x i1> %t1)
  ret i1 %t2
}

define <2 x i64> @two_source_gather_into_undef(<2 x i64> %a, <2 x i64> %b) #0 {
  %t0 = shufflevector <2 x i64> %a, <2 x i64> %b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %t1 = extractelement <4 x i64> %t0, i64 3
  %t2 = insertelement <2 x i64> undef, i64 %t1, i64 0
  %t3 = extractelement <4 x i64> %t0, i64 0
  %t4 = insertelement <2 x i64> %t2, i64 %t3, i64 1
  ret <2 x i64> %t4
}

define <8 x float> @vpermilps_ignored_bits(<8 x float> %a, <8 x i32> %b) #0 {
  %t0 = and <8 x i32> %b, <i32 3, i32 15, i32 255, i32 7, i32 3, i32 11, i32 -1, i32 19>
  %t1 = call <8 x float> @llvm.x86.avx.vpermilvar.ps.256(<8 x float> %a, <8 x i32> %t0)
  ret <8 x float> %t1
}

define <4 x i64> @wide_equality_by_halves(<4 x i64> %a, <4 x i64> %b) #0 {
  %t0 = bitcast <4 x i64> %a to <8 x i32>
  %t1 = bitcast <4 x i64> %b to <8 x i32>
  %t2 = icmp eq <8 x i32> %t0, %t1
  %t3 = sext <8 x i1> %t2 to <8 x i32>
  %t4 = shufflevector <8 x i32> %t3, <8 x i32> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %t5 = and <8 x i32> %t3, %t4
  %t6 = bitcast <8 x i32> %t5 to <4 x i64>
  ret <4 x i64> %t6
}

define <8 x i16> @phi_of_shuffles(i1 %c, <8 x i16> %a, <8 x i16> %b) #0 {
entry:
  br i1 %c, label %left, label %right
left:
  %x = shufflevector <8 x i16> %a, <8 x i16> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 7>
  br label %join
right:
  %y = shufflevector <8 x i16> %b, <8 x i16> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 7>
  br label %join
join:
  %r = phi <8 x i16> [ %x, %left ], [ %y, %right ]
  ret <8 x i16> %r
}

define <vscale x 16 x i8> @interleaved_splats() #0 {
  %r = call <vscale x 16 x i8> @llvm.vector.interleave2.nxv16i8(<vscale x 8 x i8> splat (i8 7), <vscale x 8 x i8> splat (i8 3))
  ret <vscale x 16 x i8> %r
}

define void @scatter_one_address(ptr %p, i32 %x) #0 {
  %v0 = insertelement <4 x i32> poison, i32 %x, i64 0
  %v = shufflevector <4 x i32> %v0, <4 x i32> poison, <4 x i32> zeroinitializer
  %q0 = insertelement <4 x ptr> poison, ptr %p, i64 0
  %q = shufflevector <4 x ptr> %q0, <4 x ptr> poison, <4 x i32> zeroinitializer
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %v, <4 x ptr> align 4 %q, <4 x i1> <i1 true, i1 false, i1 true, i1 false>)
  ret void
}

define void @store_one_lane(ptr %p, i32 %x) #0 {
  %v = load <4 x i32>, ptr %p, align 4
  %i = insertelement <4 x i32> %v, i32 %x, i64 3
  store <4 x i32> %i, ptr %p, align 4
  ret void
}

define <vscale x 2 x double> @sve_dup(double %x) #0 {
  %r = call <vscale x 2 x double> @llvm.aarch64.sve.dup.x.nxv2f64(double %x)
  ret <vscale x 2 x double> %r
}

define <vscale x 4 x i32> @sve_insr(i32 %x) #0 {
  %s0 = insertelement <vscale x 4 x i32> poison, i32 %x, i64 0
  %s = shufflevector <vscale x 4 x i32> %s0, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.insr.nxv4i32(<vscale x 4 x i32> %s, i32 %x)
  ret <vscale x 4 x i32> %r
}

define void @sve_st1(<vscale x 4 x i32> %v, ptr %p) #0 {
  call void @llvm.aarch64.sve.st1.nxv4i32(<vscale x 4 x i32> %v, <vscale x 4 x i1> splat (i1 true), ptr %p)
  ret void
}

define <vscale x 4 x i32> @vp_of_splats(i32 %x, i32 %y, i32 %n) #0 {
  %a0 = insertelement <vscale x 4 x i32> poison, i32 %x, i64 0
  %a = shufflevector <vscale x 4 x i32> %a0, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %b0 = insertelement <vscale x 4 x i32> poison, i32 %y, i64 0
  %b = shufflevector <vscale x 4 x i32> %b0, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %r = call <vscale x 4 x i32> @llvm.vp.add.nxv4i32(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b, <vscale x 4 x i1> splat (i1 true), i32 %n)
  ret <vscale x 4 x i32> %r
}

attributes #0 = { "target-cpu"="x86-64-v4" "target-features"="+avx512f,+avx512vl,+avx512bw,+sse4a" }
