#include "tests/differential/Identities.h"

namespace lanefold {

// clang-format off
#define INTEGER "$1(add|sub|mul|and|or|xor|shl|lshr|ashr|udiv|urem|sdiv|umin|smax|uadd_sat|ssub_sat)"
#define ASSOCIATIVE "$1(add|mul|and|or|xor|umin|smax)"
#define REDUCTION "$1(reduce_add|reduce_mul|reduce_and|reduce_or|reduce_xor|reduce_umin|reduce_smax)"
#define BITWISE "$1(and|or|xor)"
#define FLOAT "$1(fadd|fsub|fmul|fdiv|copysign|minimum|maxnum)"
#define UNARY "$1(fneg|fabs|floor|sqrt)"
#define EXTEND "$2(zext|sext)"
#define CALL(Arguments) " intrinsic \"$F\"(" Arguments ") }"
#define OPAQUE_FOR(First, Second) \
  "lanewise op $F(a: T) -> T { value = opaque(a)" \
  " intrinsic \"$F.0\"(a) for " First " intrinsic \"$F.1\"(a) for " Second " }"
#define OVERLOAD(Type, Suffix) \
  "op $F(a: " Type ") -> " Type " { lane i = opaque(a[i]) intrinsic \"$F." Suffix "\"(a) }\n"

constexpr Identity Identities[] = {
  // Nothing changes here, but it may in the operands.
  {"i", INTEGER "($a, $b)", INTEGER "($a, $b)"},
  {"f", FLOAT "($a, $b)", FLOAT "($a, $b)"},
  {"", "select($c, $a, $b)", "select($c, $a, $b)"},
  {"v", "shuffle($v, $w, $m): $R", "shuffle($v, $w, $m): $R"},
  {"v", "insert($a, $x, $k)", "insert($a, $x, $k)"},
  {"s", "extract($v, $k)", "extract($v, $k)"},

  // Freeze, undef and poison.
  {"", "freeze($a)", "$a", "$(true|never_poison($a)|never_poison($a) and never_undef($a))"},
  {"", "freeze(freeze($a))", "freeze($a)"},
  {"i", "freeze(" INTEGER "($a, $b))", INTEGER "(freeze($a), freeze($b))"},
  {"f", "freeze(" UNARY "($a))", UNARY "(freeze($a))"},
  {"v", "freeze(shuffle($v, $w, $m): $R)", "shuffle(freeze($v), freeze($w), $m): $R"},
  {"s", "freeze(extract($v, $k))", "extract(freeze($v), $k)"},
  {"", "freeze(bitcast($z): $R)", "bitcast(freeze($z)): $R"},
  {"i-*", "$1(add|sub|xor)($u, $a)", "$($N: $R|$N: $R|$a|undef: $R|$u)"},
  {"i-", INTEGER "($a, $u)", "$(0: $R|$a|-1: $R|poison: $R)"},
  {"f-", FLOAT "($a, $u)", "$(0.0: $R|$a|$u)"},
  {"-", "select($c, $a, $u)", "$a", "$(true|never_poison($a))"},
  {"v-", "insert($a, $(undef|poison|freeze(poison: $X)), $k)", "$a", "$(true|never_poison($a))"},
  {"v-", "shuffle($v, $(undef|poison), $m): $R", "shuffle($v, $(undef|poison|$v), $m): $R"},

  // Memory.
  {"Mrs-", "extract(load($A): $V, $N)", "load(ptradd($A, $N * $S)): $R"},
  {"Mrv-", "insert(poison, load($A), 0): $R", "load($A): $R", "dereferenceable($A, $N * $S)"},
  {"Mrs-", "select($s, load($A): $R, load($B))", "select($s, extract(load($A): <2 x $X>, 0), extract(load($A): <2 x $X>, 1))", "distance($A, $B) == $($S|$S|$N)"},
  {"Mrv-", "masked_load($A, $c, $a)", "select($c, load($A), $a)", "dereferenceable($A, $(4|$N) * $S)"},
  {"Mrv-", "select($c, masked_load($A, $c, $b), $a)", "masked_load($A, $c, $a)", "$(true|never_undef($c))"},
  {"Mr-", "store($a, $A)", "store($a, $A)"},
  {"Mr-", "store(load($A): $R, $($A|$A|$B))", "nothing"},
  {"Mrv-", "store(insert(load($A): $R, $x, $N), $A)", "store($x, ptradd($A, $N * $S))"},
  {"Mrv-", "store(select($c, $a, load($A)), $A)", "masked_store($a, $A, $c)", "$(true|never_poison($c) and never_undef($c))"},

  // Integer algebra.
  {"i", ASSOCIATIVE "($a, $b)", ASSOCIATIVE "($b, $a)"},
  {"i", ASSOCIATIVE "(" ASSOCIATIVE "($a, $b), $d)", ASSOCIATIVE "($a, " ASSOCIATIVE "($b, $d))"},
  {"i", "$1(add|sub|or|xor|shl|mul|udiv|and)($a, $1(0|0|0|0|0|1|1|-1))", "$a"},
  {"i", "$(and|or|umin|smax)($a, $a)", "$a"},
  {"i", "$(sub|xor|urem)($a, $a)", "0: $R"},
  {"i*", "$(mul($a, 2)|shl($a, 1))", "add($a, $a)"},
  {"i", "mul($a, 3)", "add(add($a, $a), $a)"},
  {"i", "$1(sub|xor|add)($1(add|xor|sub)($a, $b), $b)", "$a"},
  {"i", "xor($a, $b)", "sub(or($a, $b), and($a, $b))"},
  {"i", "add($a, $b)", "add(or($a, $b), and($a, $b))"},
  {"i", "or($a, $b)", "$(xor|add)(xor($a, $b), and($a, $b))"},
  {"i", "or[disjoint]($a, $b)", "$(add|xor)($a, $b)"},
  {"i", "sub($a, $b)", "add($a, add(xor($b, -1), 1))"},
  {"i", "xor($a, -1)", "sub(-1, $a)"},
  {"i", "xor(and($a, $b), -1)", "or(xor($a, -1), xor($b, -1))"},
  {"i", "$1(and|or|mul)($a, $1(or|and|add)($b, $d))", "$1(or|and|add)($1(and|or|mul)($a, $b), $1(and|or|mul)($a, $d))"},
  {"i", "and($a, or($a, $b))", "$a"},
  {"i", "$1(umin|smax)($a, $b)", "select($1(icmp_ult|icmp_sgt)($a, $b), $a, $b)"},
  {"i", "usub_sat($a, $b)", "sub(umax($a, $b), $b)"},
  {"i", "abs($a)", "smax($a, sub(0, $a))"},
  {"i", "urem($a, $b)", "sub($a, mul(udiv($a, $b), $b))"},
  {"i-", ASSOCIATIVE "(" ASSOCIATIVE "($a, $C), $C)", ASSOCIATIVE "($a, " ASSOCIATIVE "($C, $C))"},
  {"iv-", "$(add|or|xor)($a, $C)", "$a", "all($(e == 0|e == 0 and defined(e)|e == 0 and not is_undef(e)) for e in $C)"},

  // Facts.
  {"i-", "$1(ashr|sdiv|smax)($a, $b)", "$1(lshr|udiv|umax)($a, $b)", "non_negative($a) and $(true|non_negative($b))"},
  {"i-", "abs($a)", "$(sub(0, $a)|$a)", "$(sign_splat|non_negative)($a)"},
  {"i-", "$(ashr($a, 1)|mul($a, mul($a, $a)))", "$a", "sign_splat($a)"},
  {"i-", "$(urem($a, 2)|and($a, 1)|umin($a, 1))", "$a", "known_below($a, $(2|2|3))"},
  {"bF-", "fcmp_$1(oeq|uno)($p, $p)", "$1(true|false): $R", "$(never_nan|never_infinite)($p)"},

  // Conditions.
  {"", "select($c, $a, $a)", "$a"},
  {"", "select($c, $a, $b)", "select(xor($c, true), $b, $a)"},
  {"", "select($c, select($c, $a, $b), $d)", "select($c, $a, $d)"},
  {"v-", "select($s, $a, $b)", "select(shuffle(insert(poison, $s, 0): <1 x i1>, poison, [0 for _e in lanes($a)]), $a, $b)"},
  {"i", "select($c, $a, 0)", "and($a, sext($c): $R)", "$(true|never_poison($a))"},
  {"i", INTEGER "($d, select($c, $a, $b))", "select($c, " INTEGER "($d, $a), " INTEGER "($d, $b))"},
  {"b", "select($a, $b, false)", "and($a, $(freeze($b)|$b))"},
  {"bI", "icmp_$1(ult|sle|eq)($p, $q)", "icmp_$1(ugt|sge|eq)($q, $p)"},
  {"bI", "icmp_eq($p, $q)", "icmp_eq($(xor|sub)($p, $q), 0)"},
  {"bI", "icmp_ule($p, $q)", "or(icmp_ult($p, $q), icmp_eq($p, $q))"},

  // Casts.
  {"i<", EXTEND "(" BITWISE "($p, $q)): $R", BITWISE "(" EXTEND "($p): $R, " EXTEND "($q): $R)"},
  {"i<", "zext[nneg]($p): $R", "sext($p): $R"},
  {"i>", "trunc(" EXTEND "($a): $P): $R", "$a"},
  {"i>", "trunc(" ASSOCIATIVE "($p, $q)): $R", ASSOCIATIVE "(trunc($p): $R, trunc($q): $R)"},
  {"", "bitcast(bitcast($a): $Z): $R", "$a"},
  {"i", "bitcast(" BITWISE "($z, bitcast($a): $Z)): $R", BITWISE "(bitcast($z): $R, $a)"},
  {"v", "bitcast(reverse(bitcast(reverse($a)): $Z)): $R", "$a"},

  // Floating point.
  {"f", FLOAT "($a, $b)", FLOAT "($b, $a)"},
  {"f", "$1(fadd|fadd|fsub|fmul|fdiv)($a, $1(-0.0|0.0|0.0|1.0|1.0))", "$a"},
  {"f", "$(minimum|maxnum|copysign)($a, $a)", "$a"},
  {"4-*", "$(x86_min|x86_max)($a, $a)", "$a"},
  {"4", "select(fcmp_$1(olt|ogt)($a, $b), $a, $b)", "$1(x86_min|x86_max)($a, $b)"},
  {"f", "fneg(fneg($a))", "$a"},
  {"f", "$(fsub(-0.0, $a)|fmul($a, -1.0))", "fneg($a)"},
  {"f", "fabs($(fneg|fabs)($a))", "fabs($a)"},
  {"f", "fmul($a, 2.0)", "fadd($a, $a)"},
  {"f", "fadd($a, fneg($b))", "fsub($a, $b)"},
  {"bF", "fcmp_$1(olt|oeq|ult)($p, $q)", "fcmp_$1(ogt|oeq|ugt)($q, $p)"},
  {"bF", "fcmp_oeq($p, 0.0)", "icmp_eq(shl(bitcast($p): $(<len($p) x i16>|i16), 1), 0)"},

  // Lane moves.
  {"iv", "shuffle(" INTEGER "($v, $w), poison, $m): $R", INTEGER "(shuffle($v, poison, $m): $R, shuffle($w, poison, $m): $R)"},
  {"fv", "shuffle(" UNARY "($v), poison, $m): $R", UNARY "(shuffle($v, poison, $m): $R)"},
  {"is", "extract(" INTEGER "($v, $w), $k)", INTEGER "(extract($v, $k), extract($w, $k))"},
  {"fs", "extract(" FLOAT "($v, $w), $k)", FLOAT "(extract($v, $k), extract($w, $k))"},
  {"iv", "insert(" INTEGER "($a, $b), " INTEGER "($x, $y), $k)", INTEGER "(insert($a, $x, $k), insert($b, $y, $k))"},
  {"v-", "shuffle(shuffle($v, $w, $l): $V, poison, $m): $R", "shuffle($v, $w, [e == -1 or e >= len($l) ? -1 : $l[e] for e in $m])"},
  {"v-", "shuffle($v, $w, $m): $R", "shuffle($w, $v, [e == -1 ? -1 : (e + len($v)) % (2 * len($v)) for e in $m])"},
  {"v-*", "shuffle($v, $w, $m): $R", "shuffle($v, poison, $m)", "$(true|true|all(e < len($v) for e in $m)|all(e <= len($v) for e in $m))"},
  {"v-", "shuffle($v, $v, $m): $R", "shuffle($v, poison, [e == -1 ? -1 : e % len($v) for e in $m])"},
  {"v-", "reverse($a)", "shuffle($a, poison, [len($a) - 1 - e for e in lanes($a)])"},
  {"v", "reverse(reverse($a))", "$a"},
  {"v", "insert($a, extract($a, $k), $k)", "$a"},
  {"v", "insert(insert($a, $y, $k), $x, $k)", "insert($a, $x, $k)"},
  {"v", "insert(insert($a, $x, 0), $x, 1)", "shuffle(insert($a, $x, 0), poison, [e == 1 ? 0 : e for e in lanes($a)])", "len($a) > 1"},
  {"v-", "insert($a, extract($b, $j), 0)", "shuffle($a, $b, [e == 0 ? $j + len($a) : e for e in lanes($a)])", "$j < len($a)"},
  {"s", "extract(insert($v, $a, $k), $k)", "$a"},
  {"s-", "extract(reverse($v), $j)", "extract($v, len($v) - 1 - $j)", "$j < len($v)"},
  {"s-", "extract(shuffle($v, poison, $l): $V, $j)", "extract($v, $l[$j])", "$j < len($l) and $l[$j] >= 0"},
  {"is*", "$1(mul($a, 2)|0: $R|$a)", "$1(reduce_add|reduce_xor|reduce_or)(shuffle(insert(poison, $a, 0): <2 x $X>, poison, [0, 0]))"},

  // These are run on scalable vectors.
  {"v", "broadcast(broadcast($v): $R): $R", "broadcast($v): $R"},
  {"iv", "broadcast(" INTEGER "($v, $w)): $R", INTEGER "(broadcast($v): $R, broadcast($w): $R)"},
  {"s", "extract(broadcast($v): $V, $(0|1|$k))", "extract($v, 0)"},

  // An index as a value.
  {"iv-*", "insert($a, $N, $j)", "insert($a, $(zext|sext|sext|trunc)($j), $j)", "$j == $N"},
  {"fv-*", "insert($a, $N.0, $j)", "insert($a, $(uitofp|sitofp)($j), $j)", "$j == $N"},
  {"s-", "extract($v, $j)", "extract($v, $(add($j, $j)|shl($j, 1)|mul($j, $j)))", "$j == $(0|1)"},
  {"s-", "extract(reverse($v), $j)", "extract($v, $(add($j, 1)|xor($j, 3)))", "len($v) == 4 and $j == 1"},

  // Reductions.
  {"is", REDUCTION "(reverse($v))", REDUCTION "($v)"},
  {"is", REDUCTION "(" ASSOCIATIVE "($v, $w))", ASSOCIATIVE "(" REDUCTION "($v), " REDUCTION "($w))"},
  {"is-", REDUCTION "($v)", ASSOCIATIVE "(extract($v, 0), extract($v, 1))", "len($v) $(==|==|<=) 2"},

  // Demand and tracing.
  {"vr-", "insert($a, $x, $j)", "$(insert($a, poison, $j)|$a)", "$j < len($a) and not demanded[$j]"},
  {"vr-", "shuffle($v, $w, $m): $R", "shuffle($v, $w, [demanded[e] ? $m[e] : $(-1|0) for e in lanes($m)])"},
  {"ivr-", INTEGER "($a, $b)", INTEGER "(insert($a, poison, 0), insert($b, $(poison|undef|0|1), 0))", "not demanded[0]"},
  {"vr-", "traced(source: $V, other: $V, $m): $R", "shuffle($(source|freeze(source)), $(other|poison|source), $m)"},
  {"sr-", "traced(source: $V, _, mask): $R", "extract(source, mask[0])", "mask[0] >= 0 and mask[0] < len(source)"},

  // The user's own operations, of which some claim to commute and do not.
  {"i", "$F($a, $b)", "$1(xor(and($a, $b), -1)|and($a, xor($b, -1))|sub(umax($a, $b), umin($a, $b)))", {},
   "$(commutative|) lanewise op $F(a: T, b: T) -> T {"
   " value = $1(~(a & b)|a & ~b|bv_umax(a, b) - bv_umin(a, b))"
   " $(||poison if a == 0|traps if b == 1|where bits(T) % 2 == 0|where bits(T) > 64)" CALL("$(a, b|b, a|a, b, false)")},
  {"isL*", "$F($v, $2($w|0))", "reduce_add($1(sub|sub|xor|and)($v, $2($w|0)))", {},
   "$(commutative|commutative|) op $F(a: <n x $X>, b: <n x $X>) -> $X { where n $(% $W == 0|% $W == 0|== $W|>= $W)"
   " value = fold(bv_add, a[i] $1(-|-|^|&) b[i] for i in lanes(a))" CALL("a, b")},
  {"v-", "$F($a)", "shuffle($a, $(0|poison), [$1((e + 1) % len($a)|e / 2|0) for e in lanes($a)])", {},
   "op $F(a: <n x T>) -> <n x T> { lane i = a[$1((i + 1) % n|i / 2|0)]" CALL("a")},
  {"s", "$F($v, $k)", "extract($v, $k)", {},
   "op $F(a: <n x T>, k: index) -> T { value = k < n ? a[k] : $(poison|a[0]|choice)" CALL("a, k")},
  {"i*", "$1($F($a)|sub($F($a), $F($a))|$F($F($a)))", "$1($(freeze($a)|$a)|0: $R|$F($a))", {},
   "op $F(a: <n x integer T>?) -> <n x T>? { lane i = $(is_poison(a[i])|a[i] == 0) ? choice : a[i]" CALL("a")},
  {"v", "shuffle($F($v), poison, $m): $R", "$F(shuffle($v, poison, $m): $R)", {}, OPAQUE_FOR("$V", "$R")},
  {"v", "shuffle($F($v), poison, $m): $R", "$F(shuffle($v, poison, $m): $R)", {}, OVERLOAD("$V", "0") OVERLOAD("$R", "1")},
  {"s", "extract($F($v), $k)", "$F(extract($v, $k))", {}, OPAQUE_FOR("$V", "$R")},
  {"i<", EXTEND "($F($p)): $R", "$F(" EXTEND "($p): $R)", {}, OPAQUE_FOR("$P", "$R")},
  {"", "bitcast($F($z)): $R", "$F(bitcast($z): $R)", {}, OPAQUE_FOR("$Z", "$R")},
};

#define PERMUTE(Bound) \
  "op permute(a: <n x T>, b: <n x T>, m: mask(" Bound ")) -> <k x T> {" \
  " lane i = m[i] == -1 ? poison : m[i] < n ? a[m[i]] : b[m[i] - n] instruction \"shufflevector\" }\n"

constexpr Dialect Dialects[] = {
  {"shuffle", "permute", PERMUTE("n")},
  {"shuffle", "permute", PERMUTE("n + 1")},
  {"add", "plus", "lanewise op plus(a: T, b: T) -> T { where bits(T) > 1 value = a + b instruction \"add\" }\n"},
};
// clang-format on

llvm::ArrayRef<Identity> identities() { return Identities; }
llvm::ArrayRef<Dialect> dialects() { return Dialects; }

} // namespace lanefold
