declare void @use(i8)

define i8 @src_other_step(<2 x i8> %v, i8 %n, ptr %a) {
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
define i8 @tgt_other_step(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  %s = extractelement <2 x i8> %v, i64 1
  br label %l
l:
  %e = phi i8 [ %s, %entry ], [ %q, %l ]
  %q = add i8 %e, 3
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}

define i8 @src_other_start(<2 x i8> %v, i8 %n, ptr %a) {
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
define i8 @tgt_other_start(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  %s = extractelement <2 x i8> %v, i64 0
  br label %l
l:
  %e = phi i8 [ %s, %entry ], [ %q, %l ]
  %q = add i8 %e, 7
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}

define i8 @src_with_another_store(<2 x i8> %v, i8 %n, ptr %a) {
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
define i8 @tgt_with_another_store(<2 x i8> %v, i8 %n, ptr %a) {
entry:
  %s = extractelement <2 x i8> %v, i64 1
  br label %l
l:
  %e = phi i8 [ %s, %entry ], [ %q, %l ]
  %z = zext i8 %e to i64
  %g = getelementptr i8, ptr %a, i64 %z
  store i8 %n, ptr %g
  %q = add i8 %e, 7
  %c = icmp ult i8 %e, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %e
}

define i8 @src_call_dropped(<2 x i8> %v, i8 %n, ptr %a) {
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
define i8 @tgt_call_dropped(<2 x i8> %v, i8 %n, ptr %a) {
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

define i8 @src_load_hoisted_past_store(ptr %p, ptr %q, i8 %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %x = load i8, ptr %p
  store i8 %i, ptr %q
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %x
}
define i8 @tgt_load_hoisted_past_store(ptr %p, ptr %q, i8 %n) {
entry:
  %x = load i8, ptr %p
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  store i8 %i, ptr %q
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %x
}

define i8 @src_load_hoisted_past_own_store(ptr noalias %q, i8 %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %x = load i8, ptr %q
  store i8 %i, ptr %q
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %x
}
define i8 @tgt_load_hoisted_past_own_store(ptr noalias %q, i8 %n) {
entry:
  %x = load i8, ptr %q
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  store i8 %i, ptr %q
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  ret i8 %x
}

define i8 @src_division_hoisted(i8 %n, i8 %y) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %t ]
  %c = icmp ult i8 %i, %n
  br i1 %c, label %t, label %d
t:
  %x = udiv i8 1, %y
  %j = add i8 %i, 1
  br label %l
d:
  ret i8 %i
}
define i8 @tgt_division_hoisted(i8 %n, i8 %y) {
entry:
  %x = udiv i8 1, %y
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %t ]
  %c = icmp ult i8 %i, %n
  br i1 %c, label %t, label %d
t:
   %j = add i8 %i, 1
  br label %l
d:
  ret i8 %i
}

define void @src_freeze_sunk(i8 %n, i8 %x) {
entry:
  %f = freeze i8 %x
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  call void @use(i8 %f)
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  ret void
}
define void @tgt_freeze_sunk(i8 %n, i8 %x) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %f = freeze i8 %x
  call void @use(i8 %f)
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  ret void
}

define i8 @src_carried_undef_doubled(i8 %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ 0, %entry ], [ undef, %l ]
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  %r = mul i8 %s, 2
  ret i8 %r
}
define i8 @tgt_carried_undef_doubled(i8 %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ 0, %entry ], [ undef, %l ]
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %d
d:
  %r = add i8 %s, %s
  ret i8 %r
}
