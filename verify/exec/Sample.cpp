#include "verify/exec/Sample.h"

#include "grammar/ir/Memory.h"
#include "grammar/ir/Temporaries.h"
#include "grammar/lower/Bindings.h"
#include "grammar/syntax/Limits.h"
#include "verify/exec/Lanes.h"
#include "verify/pair/Instance.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;

namespace lanefold {
namespace {

class TypeSampler {
public:
  TypeSampler(const Rule &General, LLVMContext &Context, Random &Rng,
              unsigned UnusualChance)
      : General(General), Context(Context), Rng(Rng),
        UnusualChance(UnusualChance), Types(Typing::of(General)) {}

  bool spellOperations(function_ref<bool(const Binding &)> Usable) {
    return all_of(General.Terms, [&](const std::unique_ptr<Term> &Part) {
      return !Part->Op || Part->Op->Bindings.empty() ||
             tryEach(ArrayRef(Part->Op->Bindings),
                     [&](const Binding &Spelling) {
                       return Usable(Spelling) && spell(*Part, Spelling);
                     });
    });
  }

  bool stayWithin(ArrayRef<Typing> Cases) {
    return tryEach(Cases, [&](const Typing &Case) {
      for (auto [Element, Proved] : enumerate(Case.Elements)) {
        std::optional<Scalar> &Chosen = Types.Elements[Element];
        if (!Proved)
          continue;
        if (Chosen && Chosen->Bits != Proved->Bits)
          return false;
        if (!Chosen)
          Chosen = withWidthOf(*Proved, General.Elements[Element].Kinds);
      }
      return all_of(enumerate(Case.Lengths), [&](auto Length) {
        return !Length.value() || fixLength(Length.index(), Length.value());
      });
    });
  }

  void drawElements() {
    for (auto [Chosen, Variable] : zip(Types.Elements, General.Elements)) {
      if (Chosen)
        continue;
      if (Variable.Kinds & IntegerKind)
        Chosen =
            withWidthOf(Scalar::integer(Rng.percent(UnusualChance)
                                            ? unusualSize(limits::ElementBits)
                                            : Rng.among({1, 2, 3, 4, 8, 8, 16,
                                                         32, 32, 64})),
                        Variable.Kinds);
      else if (Variable.Kinds & FloatKind)
        Chosen = Scalar::named(
            Rng.among({"half", "bfloat", "float", "float", "double"}));
      else
        Chosen = Scalar{Scalar::Pointer, 64};
    }
    for (const std::unique_ptr<Term> &Part : General.Terms) {
      if (!Part->Op)
        continue;
      auto Here = map_to_vector(Part->Elements, [&](unsigned Element) {
        return Types.Elements[Element];
      });
      settleTemporaries(*Part->Op, Here);
      for (auto [Element, Settled] : zip(Part->Elements, Here))
        Types.Elements[Element] = Settled;
    }
  }

  /// Guards often tie one length to another, so lengths come in small ratios.
  void drawLengths() {
    unsigned Base = Rng.percent(UnusualChance)
                        ? unusualSize(limits::PairLanes)
                        : Rng.among({1, 2, 2, 3, 4, 4, 4, 8});
    forEachTerm(*General.Pattern, [&](const Term &Part) {
      unsigned &Length = Types.Lengths[Part.Ty.Shape];
      if (!Length)
        Length = Rng.among({Base, Base, Base, Base, 2 * Base, 2 * Base,
                            4 * Base, 1U, 1 + Rng.below(8)});
    });
  }

  const Typing &types() const { return Types; }

private:
  /// A guard may ask for any length or width, and then names one near it.
  unsigned unusualSize(unsigned Most) {
    SmallVector<unsigned> Sizes{1 + Rng.below(limits::ElementBits)};
    auto AddLiterals = [&](const Body &Named) {
      for (const std::unique_ptr<Expr> &Part : Named.Exprs)
        if (Part->Kind == Expr::Literal && Part->Number > 1 &&
            Part->Number < Most)
          append_values(Sizes, Part->Number, Part->Number + 1);
    };
    AddLiterals(General);
    for (const std::unique_ptr<Term> &Part : General.Terms)
      if (Part->Op && !Part->Op->Requirements.empty())
        AddLiterals(*Part->Op);
    for (std::optional<Scalar> Chosen : Types.Elements)
      if (Chosen)
        append_values(Sizes, Chosen->Bits * (2 + Rng.below(3)));
    return std::min(Rng.among(Sizes), Most);
  }

  /// Starts at a random option, and keeps the types from the first that fits.
  template <typename Option, typename Test>
  bool tryEach(ArrayRef<Option> Options, Test Fits) {
    Typing Before = Types;
    size_t Start = Rng.below(Options.size());
    for (size_t Step = 0; Step < Options.size(); ++Step) {
      if (Fits(Options[(Start + Step) % Options.size()]))
        return true;
      Types = Before;
    }
    return false;
  }

  Scalar withWidthOf(Scalar Like, unsigned Kinds) {
    if (Like.Kind != Scalar::Integer || !(Kinds & FloatKind) || Rng.percent(65))
      return Like;
    return Like.Bits == 32   ? Scalar{Scalar::Float, 32}
           : Like.Bits == 64 ? Scalar{Scalar::Double, 64}
                             : Like;
  }

  bool fixLength(unsigned Shape, unsigned Length) {
    unsigned Old = std::exchange(Types.Lengths[Shape], Length);
    return !Old || Old == Length;
  }

  bool fix(Type Ty, std::optional<Scalar> Element, unsigned Lanes) {
    auto Old = std::exchange(Types.Elements[Ty.Element], Element);
    return Element && Element->kind() & General.Elements[Ty.Element].Kinds &&
           (!Old || Old == Element) && fixLength(Ty.Shape, std::max(Lanes, 1U));
  }

  bool fix(Type Ty, const llvm::Type &Given) {
    return fix(Ty, scalarOf(Given), laneCount(&Given));
  }

  bool spell(const Term &Applied, const Binding &Spelling) {
    if (Spelling.OnlyElement &&
        !fix(Applied.Ty, Spelling.OnlyElement, Spelling.OnlyLanes))
      return false;
    if (Spelling.Kind == Binding::Instruction)
      return true;
    Intrinsic::ID Id = Intrinsic::lookupIntrinsicID(Spelling.Name);
    if (!Id)
      return true;
    if (Intrinsic::isOverloaded(Id))
      return all_of(enumerate(Applied.Operands), [&](auto Operand) {
        return !Applied.Op->isIndex(Operand.index()) ||
               Types.Elements[Operand.value()->Ty.Element] ||
               fix(Operand.value()->Ty, Scalar::integer(Rng.among({32, 64})),
                   1);
      });
    FunctionType *Signature = Intrinsic::getType(Context, Id);
    for (auto [Argument, Ty] : zip(Spelling.Arguments, Signature->params()))
      if (Argument.Operand >= 0 &&
          !fix(Applied.Operands[Argument.Operand]->Ty, *Ty))
        return false;
    return stores(Applied) || fix(Applied.Ty, *Signature->getReturnType());
  }

  const Rule &General;
  LLVMContext &Context;
  Random &Rng;
  unsigned UnusualChance;
  Typing Types;
};

class Wishes {
public:
  Wishes(Encoder &Encoded, Random &Rng)
      : Encoded(Encoded), Z(Encoded.solver()), Rng(Rng),
        HoleChance(Rng.among({0, 0, 10, 25})) {
    const Transform &General = Encoded.rule();
    expect(Encoded.littleEndian(), 90);
    for (const std::unique_ptr<Expr> &Part : General.Exprs)
      if (Part->Kind == Expr::Knows)
        fact(*Part);
      else if (Part->Kind == Expr::Memory && Part->Yields == Sort::Integer)
        distance(*Part);
    for (int64_t Lane = 0; General.Demanding && Lane < lanes(*General.Pattern);
         ++Lane)
      expect(Encoded.demanded(Z.integer(Lane)), 60);
    forEachTerm(*General.Pattern, [&](const Term &Part) {
      if (Part.Kind == Term::Constant)
        constant(Part);
      if (Part.Kind == Term::Apply)
        applied(Part);
    });
  }

  /// Those that keep an instance from being trivial come first.
  std::vector<Smt> byRank() {
    std::vector<Smt> All;
    for (std::vector<Smt> *Rank : {&Broad, &Narrow, &Precise}) {
      for (size_t Left = Rank->size(); Left > 1; --Left)
        std::swap((*Rank)[Left - 1], (*Rank)[Rng.below(Left)]);
      append_range(All, *Rank);
    }
    return All;
  }

private:
  int64_t lanes(const Term &Part) const {
    return Encoded.length(Part.Ty.Shape).number().value_or(0);
  }

  void expect(Smt Condition, unsigned Chance) {
    Broad.push_back(Rng.percent(Chance) ? Condition : !Condition);
  }

  void fact(const Expr &Knows) {
    Smt Known = Encoded.fact(Knows);
    if (Knows.Yields == Sort::Boolean)
      return expect(Known, 50);
    Scalar Ty = Encoded.elements().known(Knows.Element).value_or(Scalar{});
    Precise.push_back(equal(Known, Knows.Yields == Sort::Lane
                                       ? Z.bits(Rng.lane(Ty))
                                       : Z.integer(1 + Rng.below(Ty.Bits))));
  }

  void distance(const Expr &Apart) {
    Encoder::Frame Top = Encoded.ruleFrame();
    Precise.push_back(equal(Encoded.evaluate(Apart, Top).Bits,
                            Z.integer(int64_t{Rng.below(48)} - 16)));
  }

  void constant(const Term &Part) {
    Scalar Ty = Encoded.elements().known(Part.Ty.Element).value_or(Scalar{});
    bool IsSplat = Rng.percent(25);
    APInt Bits = Rng.lane(Ty);
    for (int64_t Position = 0; Position < lanes(Part); ++Position) {
      Value Lane = Encoded.stored(Part, Z.integer(Position));
      expect(Lane.Poison, HoleChance / 2);
      expect(Lane.Undef, HoleChance / 2);
      Precise.push_back(
          equal(Lane.Bits, Z.bits(IsSplat ? Bits : Rng.lane(Ty))));
    }
  }

  void applied(const Term &Part) {
    for (unsigned Flag = 1; Flag <= Part.Op->Flags; Flag <<= 1)
      if (Part.Op->Flags & Flag)
        expect(Encoded.flag(Part, Flag), Flag & LooseFlags ? 3 : 20);
    for (const Term *Operand : Part.Operands)
      if (Operand->Kind == Term::ConstantIndex)
        Narrow.push_back(
            equal(Encoded.index(*Operand),
                  Z.integer(Rng.below(lanes(*Part.Operands[0]) + 1) *
                            int64_t{Rng.percent(90)})));
    if (!Part.Mask)
      return;
    int64_t Bound = Encoded.maskBound(Part).number().value_or(1);
    Encoder::Frame Top = Encoded.ruleFrame();
    for (int64_t Position = 0; Position < lanes(Part); ++Position) {
      Smt Entry = Encoded.element(*Part.Mask, Z.integer(Position), Top).Bits;
      Smt Wanted = Z.integer(Rng.below(Bound));
      Smt Second = Z.integer(lanes(*Part.Operands[0]));
      expect(Entry < Z.integer(0), HoleChance);
      Narrow.push_back(equal(Entry < Second, Wanted < Second));
      Precise.push_back(equal(Entry, Wanted));
    }
  }

  Encoder &Encoded;
  Solver &Z;
  Random &Rng;
  /// The percentage of lanes that should be poison or undef.
  unsigned HoleChance;
  std::vector<Smt> Broad, Narrow, Precise;
};

} // namespace

std::unique_ptr<ConcretePair>
sample(const Rule &General, ArrayRef<Typing> Cases, Random &Rng,
       function_ref<bool(const Binding &)> Usable) try {
  // Most unfit types are refused without a query. For the last queries the
  // solver picks the lengths.
  constexpr unsigned Draws = 200, UsualDraws = 8, Queries = 24,
                     OpenQueries = 14, Longest = 64;
  Solver Z(std::chrono::minutes(1), nullptr);
  LLVMContext Context;
  for (unsigned Count = 0, Asked = 0; Count < Draws && Asked < Queries;
       ++Count) {
    TypeSampler Chosen(General, Context, Rng, Count < UsualDraws ? 0 : 30);
    if (!Chosen.spellOperations(Usable) || !Chosen.stayWithin(Cases))
      continue;
    Chosen.drawElements();
    bool Open = Asked + OpenQueries >= Queries || Count >= Draws * 3 / 4;
    if (!Open)
      Chosen.drawLengths();
    Encoder Encoded(
        Z, General,
        {Chosen.types(), Elements::Exact, Open && Asked % 2 ? 8 : Longest});
    Smt Applies = Encoded.applies();
    if (Applies.isFalse())
      continue;
    ++Asked;
    std::vector<Smt> Wished = Wishes(Encoded, Rng).byRank();
    std::optional<Model> Found =
        Z.solveWishing(Applies && Encoded.axioms(), Wished);
    if (!Found)
      continue;
    std::unique_ptr<ConcretePair> Pair = instantiate(Encoded, *Found).Pair;
    for (auto [Shape, Variable] : zip(Pair->Shapes, General.Shapes))
      if (!Variable.Kind && Shape.Known == 1 && Rng.percent(80))
        Shape.Kind = ShapeVariable::Single;
    return Pair;
  }
  return nullptr;
} catch (const GaveUp &) {
  return nullptr;
}

} // namespace lanefold
