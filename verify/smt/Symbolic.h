// Terms that only name what they compute. To Z3 they are uninterpreted, and
// Arithmetic.h gives them their meaning at any width.

#ifndef LANEFOLD_VERIFY_SMT_SYMBOLIC_H
#define LANEFOLD_VERIFY_SMT_SYMBOLIC_H

#include "grammar/ir/Primitives.h"
#include "verify/smt/Solver.h"

namespace lanefold::symbolic {

/// The bits in a lane of this sort, which is a bit-vector or uninterpreted.
Smt width(const Solver &Z, SmtSort Lanes);

/// Whether Function reads and gives nothing but integers and plain bits.
bool isOnIntegers(Primitive Function);

Smt call(const Solver &Z, Primitive Function, llvm::ArrayRef<Smt> Operands,
         SmtSort Result);
/// Number, wrapped.
Smt literal(const Solver &Z, Smt Number, SmtSort Result);
/// The bits of Whole from bit First up, which are all inside it.
Smt slice(const Solver &Z, Smt Whole, Smt First, SmtSort Result);
/// The bits from bit First up of an endless row of lanes, in which Lane is the
/// one at Position. With Little, the row starts at the low bit of each lane and
/// of the result, and otherwise at the high bit. Parts is as for `piece`.
Smt row(const Solver &Z, Smt Position, Smt Lane, Smt First, Smt Parts,
        Smt Little, SmtSort Result);
/// Lane over and over, from the low bit up.
Smt repeat(const Solver &Z, Smt Lane, SmtSort Result);
/// True. A quantifier over the Parts pieces of a lane is instantiated where
/// this has been said of a number, and of the same Parts. That is 0 for single
/// bits.
Smt piece(const Solver &Z, Smt Position, Smt Parts);

struct Meaning {
  enum Form : uint8_t { Unknown, Call, Literal, Slice, Row, Repeat, Piece };

  Form Kind = Unknown;
  Primitive Function{};

  bool is(Primitive Wanted) const { return Kind == Call && Function == Wanted; }
};

/// Which of the functions above made Term.
Meaning meaning(Smt Term);

} // namespace lanefold::symbolic

#endif
