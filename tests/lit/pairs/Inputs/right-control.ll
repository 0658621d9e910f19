define i8 @src_branch_as_select(i1 %c, i8 %a, i8 %b) {
entry:
  br i1 %c, label %t, label %j
t:
  br label %j
j:
  %r = phi i8 [ %a, %t ], [ %b, %entry ]
  ret i8 %r
}
define i8 @tgt_branch_as_select(i1 %c, i8 %a, i8 %b) {
  %r = select i1 %c, i8 %a, i8 %b
  ret i8 %r
}

define i8 @src_select_as_frozen_branch(i1 %d, i8 %a, i8 %b) {
  %r = select i1 %d, i8 %a, i8 %b
  ret i8 %r
}
define i8 @tgt_select_as_frozen_branch(i1 %d, i8 %a, i8 %b) {
entry:
  %c = freeze i1 %d
  br i1 %c, label %t, label %j
t:
  br label %j
j:
  %r = phi i8 [ %a, %t ], [ %b, %entry ]
  ret i8 %r
}

define i8 @src_division_sunk(i1 noundef %c, i8 %a, i8 %b) {
  %q = udiv i8 %a, %b
  %r = select i1 %c, i8 %q, i8 0
  ret i8 %r
}
define i8 @tgt_division_sunk(i1 noundef %c, i8 %a, i8 %b) {
entry:
  br i1 %c, label %t, label %e
t:
  %q = udiv i8 %a, %b
  ret i8 %q
e:
  ret i8 0
}

define i1 @src_switch_as_compare(i8 %k) {
entry:
  switch i8 %k, label %d [ i8 0, label %a i8 1, label %a i8 2, label %b ]
a:
  ret i1 true
b:
  ret i1 false
d:
  unreachable
}
define i1 @tgt_switch_as_compare(i8 %k) {
  %r = icmp ne i8 %k, 2
  ret i1 %r
}

define void @src_stores_sunk(i1 %c, ptr %p) {
entry:
  br i1 %c, label %t, label %e
t:
  store i8 1, ptr %p
  ret void
e:
  store i8 2, ptr %p
  ret void
}
define void @tgt_stores_sunk(i1 %c, ptr %p) {
  %v = select i1 %c, i8 1, i8 2
  store i8 %v, ptr %p
  ret void
}

define i8 @src_counted_loop(i8 %x) {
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
define i8 @tgt_counted_loop(i8 %x) {
  %r = add i8 %x, 36
  ret i8 %r
}

define i8 @src_phis_swap_at_once(i8 %x, i8 %y) {
entry:
  br label %l
l:
  %a = phi i8 [ %x, %entry ], [ %b, %l ]
  %b = phi i8 [ %y, %entry ], [ %a, %l ]
  %c = phi i1 [ true, %entry ], [ false, %l ]
  br i1 %c, label %l, label %e
e:
  ret i8 %b
}
define i8 @tgt_phis_swap_at_once(i8 %x, i8 %y) {
  ret i8 %x
}

define i8 @src_assumed(i8 %x) {
  %c = icmp ult i8 %x, 16
  call void @llvm.assume(i1 %c)
  %r = and i8 %x, 15
  ret i8 %r
}
define i8 @tgt_assumed(i8 %x) {
  ret i8 %x
}

define i16 @src_assumed_aligned(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8) ]
  %r = load i16, ptr %p, align 1
  ret i16 %r
}
define i16 @tgt_assumed_aligned(ptr %p) {
  %r = load i16, ptr %p, align 8
  ret i16 %r
}
