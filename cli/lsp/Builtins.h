// The words that the language itself gives a meaning, as an editor shows them.

#ifndef LANEFOLD_CLI_LSP_BUILTINS_H
#define LANEFOLD_CLI_LSP_BUILTINS_H

#include "llvm/ADT/StringRef.h"

namespace lanefold {

struct BuiltinHelp {
  llvm::StringRef Name, Operands, Meaning;
};

constexpr BuiltinHelp BuiltinHelps[] = {
    {"len", "(v)", "The number of lanes of a value, or entries of a list."},
    {"lanes", "(v)", "After `for i in`: from 0 to `len(v) - 1`."},
    {"range", "(n)", "After `for i in`: from 0 to `n - 1`."},
    {"bits", "(T)", "The width of an element type, or of a value's lanes."},
    {"all", "(test for x in list)", "Whether the test holds for every x."},
    {"any", "(test for x in list)", "Whether the test holds for some x."},
    {"find", "(test for x in list)", "The first position that passes, or -1."},
    {"fold", "(f, lane for i in list)", "The lanes, combined with f."},
    {"identity", "(op)", "The constant c for which `op(x, c)` is x."},
    {"flags", "(x, ...)", "The flags that all these matched operations have."},
    {"has_feature", "(\"name\")", "Whether the function's target has it."},
    {"sign", "(lane)", "Whether the top bit is set."},
    {"field", "(lane, first, count)", "These bits, as a number."},
    {"is_poison", "(lane)", "Whether the lane is poison."},
    {"is_undef", "(lane)", "Whether the lane is undef."},
    {"never_poison", "(v)", "LLVM knows that no lane is poison."},
    {"never_undef", "(v)", "LLVM knows that no lane is undef."},
    {"never_nan", "(v)", "LLVM knows that no lane is NaN."},
    {"never_infinite", "(v)", "LLVM knows that no lane is infinite."},
    {"sign_splat", "(v)", "LLVM knows that each lane is 0 or -1."},
    {"non_negative", "(v)", "LLVM knows that no lane is negative."},
    {"known_below", "(v, n)", "LLVM knows that each lane is from 0 to n - 1."},
    {"is_constant", "(v)", "Whether the value is a constant."},
    {"non_zero", "(v)", "LLVM knows that no lane is zero."},
    {"power_of_two", "(v)", "LLVM knows that each lane has one bit set."},
    {"known_zeros", "(v)", "The bits that LLVM knows to be 0 in every lane."},
    {"known_ones", "(v)", "The bits that LLVM knows to be 1 in every lane."},
    {"sign_bits", "(v)", "How many top bits LLVM knows to equal the sign."},
    {"unsigned_min", "(v)", "LLVM knows that no lane is less, unsigned."},
    {"unsigned_max", "(v)", "LLVM knows that no lane is more, unsigned."},
    {"signed_min", "(v)", "LLVM knows that no lane is less, signed."},
    {"signed_max", "(v)", "LLVM knows that no lane is more, signed."},
    {"unsigned", "(lane)", "The lane as a number; in a rule, at most 2^62."},
    {"dereferenceable", "(p, n)", "LLVM knows that n bytes can be read at p."},
    {"aligned", "(p, n)", "Whether p is known to be a multiple of n."},
    {"has_distance", "(p, q)", "Whether `distance(p, q)` is known."},
    {"distance", "(p, q)", "How many bytes q is after p."},
    {"advance", "(p, k, stride)", "The address k * stride bytes from p."},
    {"loaded", "", "The lane that the operation reads from memory."},
    {"nothing", "", "The result that removes a store."},
    {"reads", " address", "Where the operation loads lane i from."},
    {"writes", " address", "Where the operation stores lane i."},
    {"little_endian", "", "Whether the data layout is little-endian."},
    {"poison", "", "A value that is poison in every lane."},
    {"undef", "", "A value that is undef in every lane."},
    {"const", " name", "Matches a constant, which the rule may then read."},
    {"canonical", " rule", "Fires whatever its result costs."},
    {"preferred", " rule", "Fires also if its result costs the same."},
    {"tree", " rule",
     "Applied to a whole tree of operations, and kept only if that is "
     "cheaper."},
    {"try", " rule", "Kept only if other rules then make the whole cheaper."},
    {"demanding", " d", "Only the lanes i for which `d[i]` must be kept."},
};

constexpr llvm::StringRef OtherKeywords[] = {
    "rule",        "op",       "fn",      "class",    "extend",
    "import",      "let",      "if",      "for",      "in",
    "not",         "lane",     "value",   "where",    "traps",
    "intrinsic",   "needs",    "integer", "floating", "instruction",
    "commutative", "lanewise", "true",    "false",    "without"};

} // namespace lanefold

#endif
