#include "verify/smt/Bits.h"

#include "verify/smt/Floats.h"

using namespace llvm;

namespace lanefold {
namespace {

Smt reverseParts(Smt Bits, unsigned Size) {
  if (Bits.width() % Size)
    return Bits;
  Smt Reversed = extract(Bits, 0, Size);
  for (unsigned First = Size; First < Bits.width(); First += Size)
    Reversed = concat(Reversed, extract(Bits, First, Size));
  return Reversed;
}

Smt onIntegers(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
               Scalar To) {
  Smt A = Operands[0], B = Operands.size() > 1 ? Operands[1] : Smt();
  Z3_context C = A.context();
  unsigned Width = A.width();
  auto Plain = [&](auto Make) { return A.with(Make(C, A, B)); };
  auto Loses = [&](auto Make, unsigned Wider, bool Signed) {
    Smt Whole =
        A.with(Make(C, resize(A, Wider, Signed), resize(B, Wider, Signed)));
    return !equal(Whole, resize(Plain(Make), Wider, Signed));
  };
  auto Bit = [&](unsigned Position) {
    return equal(extract(A, Position, 1), Z.bits(APInt(1, 1)));
  };
  auto Number = [&](size_t Position) {
    return static_cast<unsigned>(Operands[Position].number().value_or(0));
  };

  using enum Primitive;
  switch (Function) {
  case Add:
    return Plain(Z3_mk_bvadd);
  case Subtract:
    return Plain(Z3_mk_bvsub);
  case Multiply:
    return Plain(Z3_mk_bvmul);
  case And:
    return Plain(Z3_mk_bvand);
  case Or:
    return Plain(Z3_mk_bvor);
  case Xor:
    return Plain(Z3_mk_bvxor);
  case Not:
    return A.with(Z3_mk_bvnot(C, A));
  case ShiftLeft:
    return Plain(Z3_mk_bvshl);
  case ShiftRight:
    return Plain(Z3_mk_bvlshr);
  case ShiftRightSigned:
    return Plain(Z3_mk_bvashr);
  case Divide:
    return Plain(Z3_mk_bvudiv);
  case DivideSigned:
    return Plain(Z3_mk_bvsdiv);
  case Remainder:
    return Plain(Z3_mk_bvurem);
  case RemainderSigned:
    return Plain(Z3_mk_bvsrem);
  case Minimum:
    return ite(Plain(Z3_mk_bvult), A, B);
  case Maximum:
    return ite(Plain(Z3_mk_bvult), B, A);
  case MinimumSigned:
    return ite(Plain(Z3_mk_bvslt), A, B);
  case MaximumSigned:
    return ite(Plain(Z3_mk_bvslt), B, A);
  case Less:
    return Plain(Z3_mk_bvult);
  case LessSigned:
    return Plain(Z3_mk_bvslt);
  case Overlap:
    return !equal(Plain(Z3_mk_bvand), Z.bits(APInt::getZero(Width)));
  case AddWraps:
  case AddOverflows:
    return Loses(Z3_mk_bvadd, Width + 1, Function == AddOverflows);
  case SubtractWraps:
  case SubtractOverflows:
    return Loses(Z3_mk_bvsub, Width + 1, Function == SubtractOverflows);
  case MultiplyWraps:
  case MultiplyOverflows:
    return Loses(Z3_mk_bvmul, 2 * Width, Function == MultiplyOverflows);
  case SignBit:
    return Z.bits(APInt::getSignMask(Width));
  case CountOnes: {
    Smt Count = Z.bits(APInt::getZero(Width));
    for (unsigned Position = 0; Position < Width; ++Position)
      Count = A.with(
          Z3_mk_bvadd(C, Count, resize(extract(A, Position, 1), Width, false)));
    return Count;
  }
  case ReverseBits:
    return reverseParts(A, 1);
  case ReverseBytes:
    return reverseParts(A, 8);
  case Resize:
  case ResizeSigned:
    return resize(A, To.Bits, Function == ResizeSigned);
  case Fits:
  case FitsSigned: {
    bool Signed = Function == FitsSigned;
    return equal(A, resize(resize(A, Number(1), Signed), Width, Signed));
  }
  case Sign:
    return Bit(Width - 1);
  case Field: {
    Smt Sum = Z.integer(0);
    for (unsigned Step = 0; Step < Number(2) && Number(1) + Step < Width;
         ++Step)
      Sum =
          Sum + ite(Bit(Number(1) + Step), Z.integer(1 << Step), Z.integer(0));
    return Sum;
  }
  case Unsigned:
    return A.with(Z3_mk_bv2int(C, A, false));
  default:
    llvm_unreachable("not a primitive on integers");
  }
}

} // namespace

Smt computeBits(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
                Scalar From, Scalar To) {
  Smt Result = info(Function).Signature.contains_insensitive('f')
                   ? computeFloatBits(Z, Function, Operands, From, To)
                   : onIntegers(Z, Function, Operands, To);
  return all_of(Operands, [](Smt Each) { return Each.isNumeral(); })
             ? Result.simplified()
             : Result;
}

} // namespace lanefold
