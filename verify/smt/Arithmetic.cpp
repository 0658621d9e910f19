#include "verify/smt/Arithmetic.h"

#include "verify/smt/Grounding.h"
#include "verify/smt/Numbers.h"
#include "verify/smt/Symbolic.h"

#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace llvm;

namespace lanefold {
namespace {

using symbolic::Meaning;

/// Terms of the old formula are `Term`s. Positions and widths are new ones.
class Restatement {
public:
  Restatement(const Solver &Z, ArrayRef<Smt> Sizes, bool Thorough)
      : Z(Z), Thorough(Thorough), Lanes(Z, Thorough), Integers(Lanes.Integers),
        Instances(Z), Zero(Z.integer(0)), One(Z.integer(1)) {
    for (Smt Size : Sizes)
      Integers.assumePositive(value(Size));
  }

  Restated run(Smt Formula) {
    Instances.add(Formula, Grounding::True);
    Smt Whole = value(Formula);
    for (unsigned Round = 0; Round < (Thorough ? 4 : 3); ++Round) {
      Z.checkClock();
      compareBits();
      for (Smt Fact : Instances.instantiate())
        Integers.assume(value(Fact));
    }
    Lanes.relateTerms();
    // Among the positions of a bitcast's bits, Z3 only loses its way in these.
    bool IsNonlinear = Thorough && !HasPieces;
    if (IsNonlinear)
      append_range(Integers.Assumed, Integers.Nonlinear);
    return {Whole, std::move(Integers.Assumed), IsNonlinear};
  }

private:
  struct Equation {
    Smt Left, Right;
    /// Unset if it can help either way.
    Smt Atom;
    bool HasWitness = false;
  };

  bool isLane(SmtSort Sort) const {
    Z3_sort_kind Kind = Z3_get_sort_kind(Zero.context(), Sort);
    return Kind == Z3_BV_SORT || Kind == Z3_UNINTERPRETED_SORT;
  }

  Smt width(Smt Term) {
    Smt Width = value(symbolic::width(Z, Term.sort()));
    Integers.assumePositive(Width);
    return Width;
  }

  Smt value(Smt Term) {
    if (Smt Known = Values.lookup(Term.id()); Known.isSet())
      return Known;
    SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > Grounding::DeepestTerm)
      throw GaveUp{"the formula is too large"};
    Smt Found = compute(Term);
    return Values[Term.id()] = Found;
  }

  Smt unknown(Smt Term, const Twine &Name, ArrayRef<Smt> Arguments) {
    if (!isLane(Term.sort()))
      return Z.unknown(Name, Term.sort(), Arguments);
    return Lanes.ranged(Z.unknown(Name, Z.integerSort(), Arguments),
                        width(Term));
  }

  Smt compute(Smt Term) {
    Meaning Means = symbolic::meaning(Term);
    HasPieces |= Means.Kind == Meaning::Row || Means.Kind == Meaning::Slice;
    if (Term.isBinder() || Means.Kind == Meaning::Row)
      return link(Term, unknown(Term, "term " + Twine(Term.id()), {}));
    if (Means.Kind == Meaning::Piece)
      return Z.boolean(true);
    if (Means.Kind == Meaning::Repeat) {
      Smt Lane = Term.arguments()[0];
      return link(Term, Lanes.repeated(value(Lane), width(Lane), width(Term)));
    }
    if (Term.isNumeral())
      return isLane(Term.sort()) ? number(Term) : Term;
    SmallVector<Smt, 3> Parts = Term.arguments();
    // One arm is often ruled out by the signs of sizes, as in a division.
    if (Term.applies(Z3_OP_ITE)) {
      Smt Test = value(Parts[0]);
      return Test.isTrue() || Test.isFalse()
                 ? value(Parts[Test.isTrue() ? 1 : 2])
                 : ite(Test, value(Parts[1]), value(Parts[2]));
    }
    SmallVector<Smt, 3> New;
    for (Smt Part : Parts)
      New.push_back(value(Part));
    if (Smt Known = Means.Kind == Meaning::Unknown ? builtin(Term, Parts, New)
                    : Means.Kind == Meaning::Literal
                        ? Lanes.literal(New[0], width(Term))
                    : Means.Kind == Meaning::Call
                        ? call(Means.Function, Term, Parts, New)
                        : Smt();
        Known.isSet())
      return Known;
    Smt Made = unknown(Term, restatedName(Term), New);
    if (Means.Kind == Meaning::Slice && Thorough)
      Integers.assume(
          New[1] < Zero ||
          equal(Made,
                Lanes.literal(Integers.quotient(New[0], Integers.power(New[1])),
                              width(Term))));
    return Means.Kind == Meaning::Slice ? link(Term, Made) : Made;
  }

  /// A lane that is cut from others is known only by its bits.
  Smt link(Smt Term, Smt Value) {
    if (!isLane(Term.sort()))
      return Value;
    if (Term.width() == 1)
      return ite(followBit(Term, Zero), One, Zero);
    return Value;
  }

  Smt number(Smt Bits) {
    Smt Number = Bits.with(
        Z3_mk_numeral(Bits.context(), Bits.digits().c_str(), Z.integerSort()));
    return Number.number() ? Lanes.literal(Number, width(Bits)) : Number;
  }

  static unsigned firstExtracted(Smt Term) {
    Z3_context C = Term.context();
    return Z3_get_decl_int_parameter(C, Z3_get_app_decl(C, Z3_to_app(C, Term)),
                                     1);
  }

  /// Unset for an operator that is not known here.
  Smt builtin(Smt Term, ArrayRef<Smt> Parts, ArrayRef<Smt> New) {
    auto Fold = [&](auto Combine) {
      return std::accumulate(New.begin() + 1, New.end(), New[0], Combine);
    };
    switch (Term.kind()) {
    case Z3_OP_TRUE:
    case Z3_OP_FALSE:
      return Term;
    case Z3_OP_NOT:
      return !New[0];
    case Z3_OP_AND:
      return Fold([](Smt A, Smt B) { return A && B; });
    case Z3_OP_OR:
      return Fold([](Smt A, Smt B) { return A || B; });
    case Z3_OP_EQ:
      if (isLane(Parts[0].sort()) && Parts[0].width() != 1)
        Equations.push_back({Parts[0], Parts[1], Term});
      compareRepeated(Parts);
      return equal(New[0], New[1]);
    case Z3_OP_LT:
      return New[1].is(Zero) && Integers.isNonNegative(New[0])
                 ? Z.boolean(false)
                 : New[0] < New[1];
    case Z3_OP_ADD:
      return Fold([](Smt A, Smt B) { return A + B; });
    case Z3_OP_SUB:
      return Fold([](Smt A, Smt B) { return A - B; });
    case Z3_OP_MUL:
      return Fold([&](Smt A, Smt B) { return Integers.times(A, B); });
    case Z3_OP_IDIV:
      return Integers.quotient(New[0], New[1]);
    case Z3_OP_MOD:
      return Integers.remainder(New[0], New[1]);
    case Z3_OP_EXTRACT:
      return Lanes.call(Primitive::Field,
                        {New[0], Z.integer(firstExtracted(Term)), width(Term)},
                        width(Parts[0]), width(Term));
    case Z3_OP_CONCAT:
      return Parts.size() == 2
                 ? New[0] * Integers.power(width(Parts[1])) + New[1]
                 : Smt();
    default:
      return {};
    }
  }

  Smt call(Primitive Function, Smt Term, ArrayRef<Smt> Parts,
           ArrayRef<Smt> New) {
    if (!isLane(Parts[0].sort()))
      return {};
    Smt From = width(Parts[0]), To = isLane(Term.sort()) ? width(Term) : From;
    using enum Primitive;
    if (Function == CountOnes)
      return countOnes(Parts[0]);
    Smt Result = Lanes.call(Function, New, From, To);
    Meaning Inner = symbolic::meaning(Parts[0]);
    auto InnerPart = [&](size_t Index) { return Parts[0].arguments()[Index]; };
    if (Function == Less || Function == LessSigned)
      compareRepeated(Parts);
    switch (Function) {
    case Sign:
    case LessSigned:
      for (Smt Part : Parts)
        if (hasStructure(Part))
          bit(Part, From - One);
      break;
    case Overlap:
      Equations.push_back({symbolic::call(Z, And, Parts, Parts[0].sort()),
                           symbolic::literal(Z, Zero, Parts[0].sort()),
                           {}});
      break;
    case And:
      for (unsigned Side : {0, 1})
        if (isOneLess(Parts[Side], Parts[1 - Side]))
          Lanes.clearLowestBit(New[1 - Side], From);
      break;
    case Field:
      if (Inner.is(And))
        Lanes.maskField(value(InnerPart(0)), value(InnerPart(1)), New[1],
                        New[2], From);
      break;
    case ShiftLeft:
      if ((Inner.is(ShiftRight) || Inner.is(ShiftRightSigned)) &&
          InnerPart(1).is(Parts[1]))
        Lanes.undoShift(Function, Inner.is(ShiftRightSigned),
                        value(InnerPart(0)), New[1], From);
      break;
    case ShiftRight:
    case ShiftRightSigned:
      if (Inner.is(ShiftLeft) && InnerPart(1).is(Parts[1]))
        Lanes.undoShift(Function, Function == ShiftRightSigned,
                        value(InnerPart(0)), New[1], From);
      break;
    case Resize:
      // The low bits of a sum or a product come from the low bits alone.
      if (!(From <= To).isTrue() &&
          (Inner.is(Add) || Inner.is(Subtract) || Inner.is(Multiply))) {
        auto Low = [&](size_t Index) {
          return value(
              symbolic::call(Z, Resize, InnerPart(Index), Term.sort()));
        };
        Integers.assume(From < To ||
                        equal(Result, Lanes.call(Inner.Function,
                                                 {Low(0), Low(1)}, To, To)));
      } else if (Inner.is(Resize) || Inner.is(ResizeSigned)) {
        Smt Direct =
            symbolic::call(Z, Inner.Function, InnerPart(0), Term.sort());
        Integers.assume(From < To || equal(Result, value(Direct)));
      }
      break;
    default:
      break;
    }
    return Result;
  }

  /// What is compared with a repeated lane is one too, unless some bit differs
  /// from the one a lane further on.
  void compareRepeated(ArrayRef<Smt> Sides) {
    auto IsRepeated = [](Smt Side) {
      return symbolic::meaning(Side).Kind == Meaning::Repeat;
    };
    if (IsRepeated(Sides[0]) == IsRepeated(Sides[1]))
      return;
    Smt Other = Sides[IsRepeated(Sides[0])],
        Lane = Sides[IsRepeated(Sides[1])].arguments()[0], Step = width(Lane);
    Smt Low = symbolic::call(Z, Primitive::Resize, Other, Lane.sort());
    Smt Position = Breaks.emplace_back(Lanes.breakInPeriod(value(Other), Step));
    Integers.assume(
        equal(value(Other), Lanes.repeated(value(Low), Step, width(Other))) ||
        (within(Position, width(Other) - Step) &&
         !equal(bit(Other, Position), bit(Other, Position + Step))));
  }

  bool isOneLess(Smt Less, Smt Term) {
    Meaning Means = symbolic::meaning(Less);
    if (!Means.is(Primitive::Subtract) && !Means.is(Primitive::Add))
      return false;
    SmallVector<Smt, 3> Parts = Less.arguments();
    Smt Step = Lanes.literal(Z.integer(Means.is(Primitive::Add) ? -1 : 1),
                             width(Term));
    return Parts[0].is(Term) && value(Parts[1]).is(Step);
  }

  Smt countOnes(Smt Term) {
    SmallVector<Smt, 3> Parts = Term.arguments();
    if (Term.applies(Z3_OP_ITE) && hasStructure(Term))
      return ite(value(Parts[0]), countOnes(Parts[1]), countOnes(Parts[2]));
    if (Term.applies(Z3_OP_CONCAT) && Parts.size() == 2)
      return countOnes(Parts[0]) + countOnes(Parts[1]);
    // This is how `cttz` is defined.
    if (symbolic::meaning(Term).is(Primitive::And))
      for (unsigned Side : {0, 1})
        if (symbolic::meaning(Parts[Side]).is(Primitive::Not))
          if (Smt Lane = Parts[Side].arguments()[0];
              isOneLess(Parts[1 - Side], Lane))
            return Lanes.trailingZeros(value(Lane), width(Lane));
    return Lanes.ones(value(Term), width(Term));
  }

  /// Whether the bits of Term can be followed to those of other lanes.
  bool hasStructure(Smt Term) {
    if (auto Known = Structured.find(Term.id()); Known != Structured.end())
      return Known->second;
    Meaning Means = symbolic::meaning(Term);
    using enum Primitive;
    bool Has =
        Term.applies(Z3_OP_ITE)
            ? any_of(drop_begin(Term.arguments()),
                     [&](Smt Arm) { return hasStructure(Arm); })
        : Means.Kind == Meaning::Call
            ? is_contained({And, Or, Xor, Not, ShiftLeft, ShiftRight,
                            ShiftRightSigned, Resize, ResizeSigned, ReverseBits,
                            ReverseBytes},
                           Means.Function)
            : Means.Kind == Meaning::Slice || Means.Kind == Meaning::Row ||
                  Means.Kind == Meaning::Repeat ||
                  Term.applies(Z3_OP_EXTRACT) || Term.applies(Z3_OP_CONCAT);
    return Structured[Term.id()] = Has;
  }

  /// Bit Position of Term, if it has such a bit.
  Smt bit(Smt Term, Smt Position) {
    std::pair Key(Term.id(), Position.id());
    if (Smt Known = Bits.lookup(Key); Known.isSet())
      return Known;
    Smt Width = width(Term), Bit = Lanes.bit(value(Term), Position, Width);
    Probed.insert(Term.id());
    if (Term.width() != 1)
      if (Smt Followed = followBit(Term, Position); Followed.isSet())
        Integers.assume(!within(Position, Width) || equal(Bit, Followed));
    return Bits[Key] = Bit;
  }

  Smt bitOfNumeral(const APInt &Number, Smt Position) {
    Smt Set = Number.isNegative() ? Z.integer(Number.getBitWidth()) <= Position
                                  : Z.boolean(false);
    for (APInt Left = Number; !Left.isZero();) {
      unsigned First = Left.countr_zero(),
               Count = Left.lshr(First).countr_one();
      Set = Set || within(Position - Z.integer(First), Z.integer(Count));
      Left.clearLowBits(First + Count);
    }
    return Set;
  }

  Smt bitOfRow(Smt Term, Smt Position) {
    SmallVector<Smt, 3> Parts = Term.arguments();
    Smt Little = value(Parts[2]);
    // The lane is read at a term of the old formula, so its place gets a name.
    Smt Place = Z.unknown("lane of row " + Twine(Term.id()) + " " +
                              Twine(Position.id()),
                          Z.integerSort());
    Smt Lane = Parts[0].at(Place), Size = width(Lane);
    Smt InRow =
        value(Parts[1]) + ite(Little, Position, width(Term) - One - Position);
    Values[Place.id()] = Integers.quotient(InRow, Size);
    for (Smt Read : {Lane, symbolic::piece(Z, Place, Parts[3])})
      Instances.add(Read, Grounding::Either);
    Smt InLane = Integers.remainder(InRow, Size);
    return bit(Lane, ite(Little, InLane, Size - One - InLane));
  }

  /// The same in terms of other lanes' bits, or unset.
  Smt followBit(Smt Term, Smt Position) {
    if (Term.isNumeral())
      return bitOfNumeral(Term.bits().zext(Term.width() + 1), Position);
    Meaning Means = symbolic::meaning(Term);
    SmallVector<Smt, 3> Parts = Term.arguments();
    if (Means.Kind == Meaning::Literal && Parts[0].number())
      return bitOfNumeral(APInt(64, *Parts[0].number(), true), Position);
    if (!hasStructure(Term))
      return {};
    if (Means.Kind == Meaning::Row)
      return bitOfRow(Term, Position);
    auto Same = [&](size_t Index) { return bit(Parts[Index], Position); };
    auto At = [&](Smt Other) { return bit(Parts[0], Other); };
    if (Term.applies(Z3_OP_ITE))
      return ite(value(Parts[0]), Same(1), Same(2));
    if (Term.applies(Z3_OP_EXTRACT))
      return At(Position + Z.integer(firstExtracted(Term)));
    if (Term.applies(Z3_OP_CONCAT))
      return Parts.size() == 2 ? ite(Position < width(Parts[1]), Same(1),
                                     At(Position - width(Parts[1])))
                               : Smt();
    if (Means.Kind == Meaning::Repeat)
      return At(Integers.remainder(Position, width(Parts[0])));
    if (Means.Kind == Meaning::Slice)
      return within(Position + value(Parts[1]), width(Parts[0])) &&
             At(Position + value(Parts[1]));

    Smt From = width(Parts[0]), Eight = Z.integer(8);
    auto AtOrSign = [&](Smt Other) {
      return ite(Other < From, At(Other), At(From - One));
    };
    using enum Primitive;
    switch (Means.Function) {
    case And:
      return Same(0) && Same(1);
    case Or:
      return Same(0) || Same(1);
    case Xor:
      return !equal(Same(0), Same(1));
    case Not:
      return !Same(0);
    case ShiftLeft:
      return value(Parts[1]) <= Position && At(Position - value(Parts[1]));
    case ShiftRight:
      return Position + value(Parts[1]) < From &&
             At(Position + value(Parts[1]));
    case ShiftRightSigned:
      return AtOrSign(Position + value(Parts[1]));
    case Resize:
      return Position < From && Same(0);
    case ResizeSigned:
      return AtOrSign(Position);
    case ReverseBits:
      return At(From - One - Position);
    case ReverseBytes:
      return At(ite(equal(From % Eight, Zero),
                    From - Eight - Position / Eight * Eight + Position % Eight,
                    Position));
    default:
      llvm_unreachable("it has no structure");
    }
  }

  /// Lanes that differ have a bit that does, and equal lanes agree in all the
  /// bits at which others differ.
  void compareBits() {
    auto Helps = [&](const Equation &Sides, Grounding::Polarity Value) {
      return !Sides.Atom.isSet() || Instances.helps(Sides.Atom, Value);
    };
    auto HasStructure = [&](const Equation &Sides) {
      return hasStructure(Sides.Left) || hasStructure(Sides.Right);
    };
    const size_t Count = Equations.size(), MostWitnesses = Thorough ? 12 : 6;
    for (size_t Next = 0; Next < Count; ++Next) {
      Equation Sides = Equations[Next];
      if (Sides.HasWitness || !Helps(Sides, Grounding::False) ||
          Witnesses.size() >= MostWitnesses ||
          !(HasStructure(Sides) || Probed.contains(Sides.Left.id()) ||
            Probed.contains(Sides.Right.id())))
        continue;
      Equations[Next].HasWitness = true;
      Smt Left = value(Sides.Left), Right = value(Sides.Right);
      Smt Position = Witnesses.emplace_back(Lanes.differingBit(Left, Right));
      Integers.assume(
          equal(Left, Right) ||
          (within(Position, width(Sides.Left)) &&
           !equal(bit(Sides.Left, Position), bit(Sides.Right, Position))));
    }
    SmallVector<Smt> Shared = Breaks;
    if (Thorough)
      append_range(Shared, Witnesses);
    for (size_t Next = 0; Next < Count; ++Next)
      if (Equation Sides = Equations[Next];
          Helps(Sides, Grounding::True) && HasStructure(Sides))
        for (Smt Position : Shared)
          for (Smt Side : {Sides.Left, Sides.Right})
            bit(Side, Position);
  }

  const Solver &Z;
  bool Thorough, HasPieces = false;
  Numbers Lanes;
  Products &Integers;
  Grounding Instances;
  Smt Zero, One;
  unsigned Depth = 0;
  DenseMap<unsigned, Smt> Values;
  DenseMap<unsigned, bool> Structured;
  DenseMap<std::pair<unsigned, unsigned>, Smt> Bits;
  /// The lanes of which some bit has been asked for.
  DenseSet<unsigned> Probed;
  SmallVector<Equation> Equations;
  /// Positions at which lanes may differ, and at which one may stop repeating.
  SmallVector<Smt> Witnesses, Breaks;
};

} // namespace

std::string restatedName(Smt Term) {
  // Functions of one name can differ in their sorts.
  return Term.name() + "/" + std::to_string(Term.function());
}

Restated restate(const Solver &Z, Smt Formula, ArrayRef<Smt> Sizes,
                 bool Thorough) {
  return Restatement(Z, Sizes, Thorough).run(Formula);
}

bool isImpossible(Solver &Z, Smt Formula, ArrayRef<Smt> Sizes, bool Thorough) {
  if (Formula.isFalse())
    return true;
  Restated New = restate(Z, Formula, Sizes, Thorough);
  New.Laws.push_back(New.Formula);
  // With the thorough laws a proof is found soon or not at all.
  unsigned Steps = !Thorough ? 1'500'000 : New.IsNonlinear ? 500'000 : 150'000;
  return Z.refutesOnIntegers(allOf(New.Laws), Steps, New.IsNonlinear);
}

} // namespace lanefold
