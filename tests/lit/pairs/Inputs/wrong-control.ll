define i8 @src_branch_as_select_undone(i1 %c, i8 %a, i8 %b) {
  %r = select i1 %c, i8 %a, i8 %b
  ret i8 %r
}
define i8 @tgt_branch_as_select_undone(i1 %c, i8 %a, i8 %b) {
entry:
  br i1 %c, label %t, label %j
t:
  br label %j
j:
  %r = phi i8 [ %a, %t ], [ %b, %entry ]
  ret i8 %r
}

define i8 @src_division_sunk_undone(i1 noundef %c, i8 %a, i8 %b) {
entry:
  br i1 %c, label %t, label %e
t:
  %q = udiv i8 %a, %b
  ret i8 %q
e:
  ret i8 0
}
define i8 @tgt_division_sunk_undone(i1 noundef %c, i8 %a, i8 %b) {
  %q = udiv i8 %a, %b
  %r = select i1 %c, i8 %q, i8 0
  ret i8 %r
}

define i1 @src_switch_default(i8 %k) {
entry:
  switch i8 %k, label %d [ i8 0, label %a i8 1, label %a i8 2, label %b ]
a:
  ret i1 true
b:
  ret i1 false
d:
  ret i1 false
}
define i1 @tgt_switch_default(i8 %k) {
  %r = icmp ne i8 %k, 2
  ret i1 %r
}

define void @src_store_hoisted(i1 %c, ptr dereferenceable(1) writable %p) {
entry:
  br i1 %c, label %t, label %j
t:
  store i8 1, ptr %p
  br label %j
j:
  ret void
}
define void @tgt_store_hoisted(i1 %c, ptr dereferenceable(1) writable %p) {
  store i8 1, ptr %p
  ret void
}

define i8 @src_counted_loop_one_short(i8 %x) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ %x, %entry ], [ %t, %l ]
  %t = add i8 %s, 3
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, 12
  br i1 %c, label %l, label %e
e:
  ret i8 %t
}
define i8 @tgt_counted_loop_one_short(i8 %x) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ %x, %entry ], [ %t, %l ]
  %t = add i8 %s, 3
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, 11
  br i1 %c, label %l, label %e
e:
  ret i8 %t
}

define i8 @src_late_in_a_loop(i8 %x, i8 %n) {
entry:
  br label %l
l:
  %i = phi i8 [ 0, %entry ], [ %j, %l ]
  %s = phi i8 [ %x, %entry ], [ %t, %l ]
  %t = add i8 %s, 3
  %j = add i8 %i, 1
  %c = icmp ult i8 %j, %n
  br i1 %c, label %l, label %e
e:
  ret i8 %t
}
define i8 @tgt_late_in_a_loop(i8 %x, i8 %n) {
  %m = call i8 @llvm.umax.i8(i8 %n, i8 1)
  %k = call i8 @llvm.umin.i8(i8 %m, i8 9)
  %p = mul i8 %k, 3
  %r = add i8 %x, %p
  ret i8 %r
}

define i8 @src_assumed_undone(i8 %x) {
  ret i8 %x
}
define i8 @tgt_assumed_undone(i8 %x) {
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  %r = and i8 %x, 15
  ret i8 %r
}

define i8 @src_assumed_on_one_path(i1 %d, i8 %x) {
entry:
  br i1 %d, label %t, label %j
t:
  %c = icmp eq i8 %x, 0
  call void @llvm.assume(i1 %c)
  br label %j
j:
  ret i8 %x
}
define i8 @tgt_assumed_on_one_path(i1 %d, i8 %x) {
  ret i8 0
}
