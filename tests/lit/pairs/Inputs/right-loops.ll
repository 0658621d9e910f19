declare void @use(i8)

define i8 @src_one_lane(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  br label %l
l:
  %p = phi <2 x i8> [ %v, %entry ], [ %q, %l ]
  %e = extractelement <2 x i8> %p, i64 1
  %q = add <2 x i8> %p, <i8 3, i8 7>
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}
define i8 @tgt_one_lane(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  %s = extractelement <2 x i8> %v, i64 1
  br label %l
l:
  %e = phi i8 [ %s, %entry ], [ %q, %l ]
  %q = add i8 %e, 7
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}

define i8 @src_with_a_store(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  br label %l
l:
  %p = phi <2 x i8> [ %v, %entry ], [ %q, %l ]
  %e = extractelement <2 x i8> %p, i64 1
  %z = zext i8 %e to i64
  %g = getelementptr i8, ptr %a, i64 %z
  store i8 %e, ptr %g
  %q = add <2 x i8> %p, <i8 3, i8 7>
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}
define i8 @tgt_with_a_store(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  %s = extractelement <2 x i8> %v, i64 1
  br label %l
l:
  %e = phi i8 [ %s, %entry ], [ %q, %l ]
  %z = zext i8 %e to i64
  %g = getelementptr i8, ptr %a, i64 %z
  store i8 %e, ptr %g
  %q = add i8 %e, 7
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}

define i8 @src_with_a_call(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  br label %l
l:
  %p = phi <2 x i8> [ %v, %entry ], [ %q, %l ]
  %e = extractelement <2 x i8> %p, i64 1
  call void @use(i8 %e)
  %q = add <2 x i8> %p, <i8 3, i8 7>
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}
define i8 @tgt_with_a_call(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  %s = extractelement <2 x i8> %v, i64 1
  br label %l
l:
  %e = phi i8 [ %s, %entry ], [ %q, %l ]
  call void @use(i8 %e)
  %q = add i8 %e, 7
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}
