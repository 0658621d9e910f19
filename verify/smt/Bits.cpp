#include "verify/smt/Bits.h"

#include "verify/smt/Floats.h"

using namespace llvm;

namespace lanefold {
namespace {

using Operator = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);
// NOLINTBEGIN(readability-identifier-naming): they are SMT-LIB's names.
constexpr Operator bvadd = Z3_mk_bvadd, bvsub = Z3_mk_bvsub,
                   bvmul = Z3_mk_bvmul, bvand = Z3_mk_bvand, bvor = Z3_mk_bvor,
                   bvxor = Z3_mk_bvxor, bvshl = Z3_mk_bvshl,
                   bvlshr = Z3_mk_bvlshr, bvashr = Z3_mk_bvashr,
                   bvudiv = Z3_mk_bvudiv, bvsdiv = Z3_mk_bvsdiv,
                   bvurem = Z3_mk_bvurem, bvsrem = Z3_mk_bvsrem,
                   bvult = Z3_mk_bvult, bvslt = Z3_mk_bvslt;
// NOLINTEND(readability-identifier-naming)

/// The operands of one call.
struct IntegerLanes {
  const Solver &Z;
  ArrayRef<Smt> Operands;
  Scalar To;
  Smt A = Operands[0], B = Operands.size() > 1 ? Operands[1] : Smt();
  unsigned Width = A.width();
  Z3_context C = A.context();

  Smt smt(Operator Make) const { return A.with(Make(C, A, B)); }
  Smt zero() const { return Z.bits(APInt::getZero(Width)); }
  Smt complement() const { return A.with(Z3_mk_bvnot(C, A)); }
  Smt number() const { return A.with(Z3_mk_bv2int(C, A, false)); }
  Smt bit(unsigned Position) const {
    return equal(extract(A, Position, 1), Z.bits(APInt(1, 1)));
  }
  unsigned literal(size_t Position) const {
    return Operands[Position].number().value_or(0);
  }
  Smt fits(bool IsSigned) const {
    return equal(A, resize(resize(A, literal(1), IsSigned), Width, IsSigned));
  }

  /// Whether the result would differ with Extra more bits.
  Smt loses(Operator Make, unsigned Extra, bool IsSigned) const {
    auto Wider = [&](Smt Bits) {
      return resize(Bits, Width + Extra, IsSigned);
    };
    return !equal(A.with(Make(C, Wider(A), Wider(B))), Wider(smt(Make)));
  }

  Smt countOnes() const {
    Smt Count = zero();
    for (unsigned Position = 0; Position < Width; ++Position)
      Count = A.with(
          bvadd(C, Count, resize(extract(A, Position, 1), Width, Unsigned)));
    return Count;
  }

  Smt reverseParts(unsigned Size) const {
    if (Width % Size)
      return A;
    Smt Reversed = extract(A, 0, Size);
    for (unsigned First = Size; First < Width; First += Size)
      Reversed = concat(Reversed, extract(A, First, Size));
    return Reversed;
  }

  Smt field() const {
    Smt Sum = Z.integer(0);
    for (unsigned Step = 0; Step < literal(2) && literal(1) + Step < Width;
         ++Step)
      Sum =
          Sum + ite(bit(literal(1) + Step), Z.integer(1 << Step), Z.integer(0));
    return Sum;
  }
};

Smt onIntegers(Primitive Function, const IntegerLanes &L) {
  switch (Function) {
#define PRIMITIVE(...)
#define BITS_PRIMITIVE(Id, Name, Signature, Traits, Meaning)                   \
  case Primitive::Id:                                                          \
    return Meaning;
#include "lanefold/Primitives.def"
  default:
    llvm_unreachable("its row has no such meaning");
  }
}

} // namespace

Smt computeBits(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
                Scalar From, Scalar To) {
  Smt Result = info(Function).Signature.contains_insensitive('f')
                   ? computeFloatBits(Z, Function, Operands, From, To)
                   : onIntegers(Function, {Z, Operands, To});
  return all_of(Operands, [](Smt Operand) { return Operand.isNumeral(); })
             ? Result.simplified()
             : Result;
}

} // namespace lanefold
