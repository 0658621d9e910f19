// Z3 computes with numerals by one piece of code and with unknowns by another,
// and either can be wrong. Both are compared here with APInt and APFloat.

#include "verify/exec/Primitives.h"
#include "verify/exec/Random.h"
#include "verify/smt/Bits.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <doctest/doctest.h>

using namespace llvm;
using namespace lanefold;

namespace {

/// Formula as the solver sees it, with circuits in place of floats.
Smt asCircuit(Smt Formula) {
  Z3_context C = Formula.context();
  Z3_goal Goal = Z3_mk_goal(C, false, false, false);
  Z3_goal_inc_ref(C, Goal);
  Z3_goal_assert(C, Goal, Formula.simplified());
  Z3_tactic Lower = Z3_mk_tactic(C, "fpa2bv");
  Z3_tactic_inc_ref(C, Lower);
  Z3_apply_result Result = Z3_tactic_apply(C, Lower, Goal);
  Z3_apply_result_inc_ref(C, Result);
  Z3_goal Lowered = Z3_apply_result_get_subgoal(C, Result, 0);
  Smt All = truth(Formula, true);
  for (unsigned Part = 0; Part < Z3_goal_size(C, Lowered); ++Part)
    All = All && Formula.with(Z3_goal_formula(C, Lowered, Part));
  Z3_apply_result_dec_ref(C, Result);
  Z3_tactic_dec_ref(C, Lower);
  Z3_goal_dec_ref(C, Goal);
  return All;
}

/// Few bits at the two ends of a significand, or of an integer, make ties. Runs
/// of ones make carries.
APInt sparseBits(Random &Draw, unsigned Width) {
  APInt Bits = APInt::getHighBitsSet(
      Width, Draw.percent(20) ? Width : Draw.below(std::min(Width, 4U) + 1));
  for (unsigned Flips = Draw.below(4); Flips; --Flips)
    Bits.flipBit(Draw.below(Draw.percent(60) ? std::min(Width, 4U) : Width));
  return Bits;
}

/// Floats are near 1, near the last fraction or the largest value, or denormal.
APInt drawLane(Random &Draw, Scalar Type) {
  if (Draw.percent(25))
    return Draw.lane(Type);
  if (Type.kind() == IntegerKind)
    return sparseBits(Draw, Type.Bits).lshr(Draw.below(Type.Bits));
  unsigned Fraction = APFloat::semanticsPrecision(Type.semantics()) - 1;
  unsigned Bias = APFloat::semanticsMaxExponent(Type.semantics());
  unsigned Exponent =
      Draw.among({Bias, Bias, Bias, Bias, Bias - 2, Bias + Fraction - 1,
                  Bias - Fraction - 1, Bias + 6, 2 * Bias - 1, 0U}) +
      Draw.below(2);
  APInt Bits =
      APInt(Type.Bits - Fraction, Exponent).concat(sparseBits(Draw, Fraction));
  Bits.setBitVal(Type.Bits - 1, Draw.percent(30));
  return Bits;
}

class Checker {
public:
  Checker(const PrimitiveInfo &Function, Scalar From, Scalar To,
          unsigned Number)
      : Function(Function), From(From), To(To), Number(Number) {
    for (char Letter : Function.operands())
      Unknowns.push_back(Letter == 'n' ? Z.integer(Number)
                                       : Z.fresh(Z.bitsSort(From.Bits)));
    Smt Computed = computeBits(Z, Function.Id, Unknowns, From, To);
    Differs = asCircuit(
        !equal(Computed, Unknowns.emplace_back(Z.fresh(Computed.sort()))));
  }

  bool agrees(ArrayRef<APInt> Lanes) {
    SmallVector<APInt> Operands(Lanes);
    Operands.resize(Function.operands().size(), APInt(32, Number));
    SmallVector<Smt> Values =
        map_to_vector(Lanes, [&](const APInt &Lane) { return Z.bits(Lane); });
    Values.resize(Operands.size(), Z.integer(Number));
    if (!isDefined(Operands))
      return true;
    Smt Wanted = term(computePrimitive(Function.Id, Operands, From, To));
    bool Folds = computeBits(Z, Function.Id, Values, From, To).is(Wanted);
    Values.push_back(Wanted);
    return Folds &&
           substitute(Differs, Unknowns, Values).simplified().isFalse();
  }

private:
  /// A conversion that does not fit is poison in every definition.
  bool isDefined(ArrayRef<APInt> Operands) const {
    return Function.Id != Primitive::FloatToInteger ||
           any_of(ArrayRef{Primitive::FloatFits, Primitive::FloatFitsSigned},
                  [&](Primitive Fits) {
                    return computePrimitive(Fits,
                                            {Operands[0], APInt(32, To.Bits)},
                                            From, From)
                        .isOne();
                  });
  }

  Smt term(const APInt &Value) const {
    char Yields = Function.Signature.back();
    if (Yields == 'b')
      return Z.boolean(Value.isOne());
    Smt Bits = Z.bits(Value);
    return Yields == 'n' ? Bits.with(Z3_mk_bv2int(Bits.context(), Bits, false))
                               .simplified()
                         : Bits;
  }

  static inline Solver Z{std::chrono::hours(1), nullptr};
  const PrimitiveInfo &Function;
  Scalar From, To;
  unsigned Number;
  SmallVector<Smt> Unknowns;
  Smt Differs;
};

SmallVector<Scalar> typesFor(char Letter) {
  SmallVector<StringRef> Names{"half", "bfloat", "float", "double"};
  if (toLower(Letter) != 'f')
    Names = {"i1", "i3", "i8", "i16", "i32", "i65"};
  return map_to_vector(Names, [](StringRef Name) {
    return Scalar::named(Name).value_or(Scalar{});
  });
}

/// The first operands on which the encoding is wrong, or nothing.
std::string firstMismatch(const PrimitiveInfo &Function, Scalar From, Scalar To,
                          unsigned Samples) {
  Random Draw(1, Function.Name + From.name() + To.name());
  size_t Lanes = Function.operands().size() - Function.operands().count('n');
  for (unsigned Number : {1, 8, 16, 64}) {
    if (Number > 1 &&
        (Lanes == Function.operands().size() ||
         (From.kind() == IntegerKind && Number > std::min(From.Bits, 16U))))
      break;
    Checker Check(Function, From, To, Number);
    for (unsigned Sample = 0; Sample < Samples; ++Sample) {
      auto Operands = map_to_vector(
          seq(Lanes), [&](size_t) { return drawLane(Draw, From); });
      if (!Check.agrees(Operands))
        return join(map_to_vector(Operands,
                                  [](const APInt &Lane) {
                                    return toString(Lane, 16, false);
                                  }),
                    ", ");
    }
  }
  return "";
}

} // namespace

TEST_CASE("each primitive is encoded as APInt and APFloat compute it") {
  const char *Asked = std::getenv("LANEFOLD_SAMPLES");
  unsigned Samples = 30;
  REQUIRE((!Asked || to_integer(Asked, Samples)));
  for (const PrimitiveInfo &Function : primitives()) {
    char Yields = Function.Signature.back();
    for (Scalar From : Function.has(PrimitiveInfo::HasNoBits)
                           ? SmallVector<Scalar>()
                           : typesFor(Function.Signature[0]))
      for (Scalar To :
           isUpper(Yields) ? typesFor(Yields) : SmallVector<Scalar>{From}) {
        INFO(Function.Name.str(), " from ", From.name(), " to ", To.name());
        CHECK(firstMismatch(Function, From, To, Samples) == "");
      }
  }
}

TEST_CASE("a fused sum that carries is rounded up") {
  Scalar Float{Scalar::Float, 32};
  CHECK(Checker(info(Primitive::FloatFused), Float, Float, 0)
            .agrees({APInt(32, 0x3fc0000f), APInt(32, 0x3ff00000),
                     APInt(32, 0x3fc00006)}));
}
