#include "verify/encode/Typings.h"

#include "grammar/ir/Memory.h"
#include "grammar/syntax/Limits.h"
#include "verify/encode/Encoder.h"

#include "llvm/ADT/SmallBitVector.h"

#include <array>
#include <set>

using namespace llvm;

namespace lanefold {

constexpr Scalar Floats[] = {{Scalar::Half, 16},
                             {Scalar::Float, 32},
                             {Scalar::Double, 64},
                             {Scalar::BFloat, 16}};

constexpr const char *TooManyTypes =
    "it would need a proof for each of too many types; give some of them, as "
    "in 'a: <n x i32>'";

bool changesElements(const Term &Part) {
  return Part.Op && Part.Op->Kind == Operation::Bitcast &&
         Part.Ty.Element != Part.Operands[0]->Ty.Element;
}

bool canBeAbstract(const Transform &Claimed) {
  if (accessesMemory(Claimed))
    return false;
  return none_of(Claimed.Terms, [&](const std::unique_ptr<Term> &Part) {
    return changesElements(*Part) &&
           !(Claimed.Elements[Part->Ty.Element].Known &&
             Claimed.Elements[Part->Operands[0]->Ty.Element].Known);
  });
}

static SmallBitVector inspectedElements(const Transform &Claimed) {
  SmallBitVector Inspected(Claimed.Elements.size());
  auto Scan = [&](const Body &In, function_ref<unsigned(unsigned)> Here) {
    for (const std::unique_ptr<Expr> &Part : In.Exprs) {
      bool Reads =
          (Part->Kind == Expr::Call && Part->Function != Primitive::IsPoison &&
           Part->Function != Primitive::IsUndef) ||
          (Part->Kind == Expr::Equal && (*Part)[0].Yields == Sort::Lane);
      bool Makes = Part->Kind == Expr::Width ||
                   Part->Kind == Expr::FloatLiteral ||
                   Part->Kind == Expr::Fold ||
                   (Part->Kind == Expr::ToLane &&
                    ((*Part)[0].Kind != Expr::Literal || (*Part)[0].Number));
      if (Reads)
        Inspected.set(Here((*Part)[0].Element));
      if (Makes || (Reads && Part->Yields == Sort::Lane))
        Inspected.set(Here(Part->Element));
      if (Part->Kind == Expr::Knows && Facts[Part->Number].Kinds != AnyKind)
        Inspected.set(Part->Subject->Ty.Element);
    }
  };
  Scan(Claimed, [](unsigned Element) { return Element; });
  for (const std::unique_ptr<Term> &Part : Claimed.Terms)
    if (Part->Op)
      Scan(*Part->Op,
           [&](unsigned Element) { return Part->Elements[Element]; });
  for (const Step &Done : Claimed.Steps)
    if (Done.Kind == Step::DefineWidth)
      Inspected.set(Done.Variable);
  for (auto [Element, Variable] : enumerate(Claimed.Elements))
    if (Variable.Known || Variable.Kinds == PointerKind)
      Inspected.reset(Element);
  return Inspected;
}

bool looksAtOpenTypes(const Transform &Claimed) {
  return inspectedElements(Claimed).any();
}

template <typename Options, typename Setter>
static void multiply(std::vector<Typing> &Cases, const Options &Variant,
                     Setter Set) {
  constexpr size_t MostCases = 20000;
  if (Cases.size() * std::size(Variant) > MostCases)
    throw GaveUp{TooManyTypes};
  std::vector<Typing> Product;
  for (const Typing &Case : Cases)
    for (auto Option : Variant) {
      Product.push_back(Case);
      Set(Product.back(), Option);
    }
  Cases = std::move(Product);
}

std::vector<Typing> lengthCases(const Transform &Claimed) {
  std::vector<Typing> Cases{Typing::of(Claimed)};
  if (!hasFold(Claimed))
    return Cases;
  constexpr unsigned Lengths[] = {1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64};
  forEachTerm(*Claimed.Pattern, [&](const Term &Part) {
    unsigned Shape = Part.Ty.Shape;
    if (!Cases[0].Lengths[Shape])
      multiply(Cases, Lengths, [&](Typing &Case, unsigned Length) {
        Case.Lengths[Shape] = Length;
      });
  });
  return Cases;
}

std::vector<Typing> widthCases(const Transform &Claimed,
                               ArrayRef<Typing> Open) {
  SmallBitVector Inspected = inspectedElements(Claimed);
  if (Inspected.none())
    return {};
  size_t Integers = count_if(Inspected.set_bits(), [&](unsigned Element) {
    return Claimed.Elements[Element].Kinds & IntegerKind;
  });
  SmallVector<unsigned> Widths{8, 16, 32, 64, 1};
  if (Integers == 1 && Open.size() == 1 && canBeAbstract(Claimed)) {
    for (unsigned Width = 2; Width < 64; ++Width)
      if (!is_contained(Widths, Width))
        Widths.push_back(Width);
    Widths.push_back(128);
  } else if (Integers <= 2) {
    append_values(Widths, 2U, 4U, 128U);
  }
  std::vector<Typing> Cases = Open;
  for (unsigned Element : Inspected.set_bits())
    if (Claimed.Elements[Element].Kinds & IntegerKind)
      multiply(Cases, Widths, [&](Typing &Case, unsigned Width) {
        Case.Elements[Element] = Scalar::integer(Width);
      });
    else
      multiply(Cases, Floats, [&](Typing &Case, Scalar Format) {
        Case.Elements[Element] = Format;
      });
  return Cases;
}

std::vector<Typing> tiedCases(Solver &Z, const Transform &Claimed,
                              ArrayRef<Typing> Listed) {
  SmallBitVector Tied(Claimed.Elements.size());
  for (const Step &Done : Claimed.Steps)
    if (Done.Kind == Step::DefineWidth)
      Tied.set(Done.Variable);
  for (const std::unique_ptr<Term> &Cast : Claimed.Terms)
    if (changesElements(*Cast))
      for (Type Side : {Cast->Ty, Cast->Operands[0]->Ty})
        if (Claimed.Shapes[Side.Shape].Known == 1)
          Tied.set(Side.Element);
  Tied &= inspectedElements(Claimed);
  for (auto [Element, Variable] : enumerate(Claimed.Elements))
    if (!(Variable.Kinds & IntegerKind))
      Tied.reset(Element);

  constexpr size_t MostTied = 128;
  std::vector<Typing> Untied, Cases;
  for (Typing Case : Tied.any() ? Listed : ArrayRef<Typing>()) {
    for (unsigned Element : Tied.set_bits())
      Case.Elements[Element].reset();
    if (Cases.size() > MostTied || is_contained(Untied, Case))
      continue;
    Untied.push_back(Case);
    std::vector<Typing> Options{withForcedWidths(Z, Claimed, Case)};
    // A width that is forced here need not be one that Listed settles.
    for (auto [Forced, Given] : zip(Options[0].Elements, Listed[0].Elements))
      if (!Given)
        Forced.reset();
    for (unsigned Element : Tied.set_bits())
      if (!Options[0].Elements[Element])
        multiply(Options, std::array{2U, 4U, 8U, 16U, 32U, 64U},
                 [&](Typing &Option, unsigned Width) {
                   Option.Elements[Element] = Scalar::integer(Width);
                 });
    for (Typing &Option : Options)
      if (!is_contained(Listed, Option) &&
          !Encoder(Z, Claimed, {Option}).applies().isFalse())
        Cases.push_back(std::move(Option));
  }
  return Cases;
}

using Solutions = std::set<std::vector<unsigned>>;

/// Every way for Unknowns to be at most the first of Bounds that leaves few. So
/// the answer does not depend on the order in which Z3 finds them.
static Solutions solutions(Encoder &Encoded, Smt Provable,
                           ArrayRef<Smt> Unknowns, ArrayRef<unsigned> Bounds) {
  constexpr size_t MostSolutions = 128;
  Solver &Z = Encoded.solver();
  Smt Applies = Encoded.applies();
  Applies = Applies && Encoded.axioms();
  Solutions Found;
  for (unsigned Bound : Bounds) {
    Smt Untried = Applies && Provable;
    for (Smt Unknown : Unknowns)
      Untried = Untried && Unknown <= Z.integer(Bound);
    for (Found.clear(); Found.size() <= MostSolutions;) {
      Answer Next = Z.solve(Untried, Effort::Modest);
      if (!Next.isKnown())
        throw GaveUp{"the solver cannot tell whether it ever applies"};
      if (Next.Impossible && Found.empty() &&
          !Z.solve(Applies, Effort::Modest).Impossible)
        throw GaveUp{"it applies only to types that no proof covers; see "
                     "'Which types' in proofs.md"};
      if (Next.Impossible)
        return Found;
      std::vector<unsigned> Values;
      Smt Same = Z.boolean(true);
      for (Smt Unknown : Unknowns)
        Same = Same && equal(Unknown, Z.integer(Values.emplace_back(
                                          Next.Example->number(Unknown))));
      Found.insert(std::move(Values));
      Untried = Untried && !Same;
    }
  }
  throw GaveUp{TooManyTypes};
}

std::vector<Typing> unlistedLengths(Solver &Z, const Transform &Claimed) {
  Typing Open = Typing::of(Claimed), Listed = lengthCases(Claimed)[0];
  Encoder Encoded(Z, Claimed, {Open});
  SmallVector<unsigned> Shapes;
  for (unsigned Shape : seq<unsigned>(Claimed.Shapes.size()))
    if (Listed.Lengths[Shape] != Open.Lengths[Shape])
      Shapes.push_back(Shape);
  std::vector<Typing> Cases;
  if (Shapes.empty())
    return Cases;
  auto Lengths = map_to_vector(
      Shapes, [&](unsigned Shape) { return Encoded.length(Shape); });
  for (const std::vector<unsigned> &Values :
       solutions(Encoded, Z.boolean(true), Lengths, {1024, 128, 32, 16})) {
    Typing &Case = Cases.emplace_back(Open);
    for (auto [Shape, Length] : zip(Shapes, Values))
      Case.Lengths[Shape] = Length;
  }
  return Cases;
}

std::vector<Typing> unlistedWidths(Solver &Z, const Transform &Claimed,
                                   ArrayRef<Typing> Open) {
  SmallBitVector Inspected = inspectedElements(Claimed);
  std::vector<Typing> Cases;
  for (const Typing &Lengths : Inspected.any() ? Open : ArrayRef<Typing>()) {
    Encoder Encoded(Z, Claimed, {Lengths});
    SmallVector<Smt> Widths;
    Smt Provable = Z.boolean(true);
    for (unsigned Element : Inspected.set_bits()) {
      Widths.push_back(Encoded.elements().width(Element));
      if (!(Claimed.Elements[Element].Kinds & IntegerKind))
        Provable =
            Provable &&
            isOneOf(Widths.back(), map_to_vector(Floats, [&](Scalar Format) {
                      return Z.integer(Format.Bits);
                    }));
    }
    for (const std::vector<unsigned> &Values : solutions(
             Encoded, Provable, Widths, {limits::ElementBits, 64, 32, 16})) {
      std::vector<Typing> Formats{Lengths};
      for (auto [Element, Width] : zip(Inspected.set_bits(), Values)) {
        SmallVector<Scalar> Options{Scalar::integer(Width)};
        if (!(Claimed.Elements[Element].Kinds & IntegerKind))
          Options = filter_to_vector(
              Floats, [&](Scalar Format) { return Format.Bits == Width; });
        multiply(Formats, Options, [&](Typing &Case, Scalar Option) {
          Case.Elements[Element] = Option;
        });
      }
      append_range(Cases, Formats);
    }
  }
  return Cases;
}

Typing withForcedWidths(Solver &Z, const Transform &Claimed, Typing Types) {
  Encoder Encoded(Z, Claimed, {Types});
  bool Changed = false;
  auto Force = [&](unsigned Element, Smt Width) {
    int64_t Bits = Width.number().value_or(0);
    if (Types.Elements[Element] || Bits < 1 || Bits > limits::ElementBits ||
        !(Claimed.Elements[Element].Kinds & IntegerKind))
      return;
    Types.Elements[Element] = Scalar::integer(Bits);
    Changed = true;
  };
  for (const Step &Done : Claimed.Steps)
    if (Encoder::Frame Top = Encoded.ruleFrame();
        Done.Kind == Step::DefineWidth)
      Force(Done.Variable, Encoded.evaluate(*Done.Value, Top).Bits);
  for (const std::unique_ptr<Term> &Cast : Claimed.Terms)
    if (changesElements(*Cast))
      for (auto [From, To] : {std::pair(Cast->Ty, Cast->Operands[0]->Ty),
                              {Cast->Operands[0]->Ty, Cast->Ty}})
        Force(To.Element, Encoded.length(From.Shape) *
                              Encoded.elements().width(From.Element) /
                              Encoded.length(To.Shape));
  return Changed ? withForcedWidths(Z, Claimed, std::move(Types)) : Types;
}

Typing withPlainElements(const Transform &Claimed, Typing Types) {
  SmallBitVector OfIndex(Claimed.Elements.size());
  for (const std::unique_ptr<Term> &Part : Claimed.Terms)
    for (auto [Position, Operand] : enumerate(Part->Operands))
      if (Part->Op->isIndex(Position))
        OfIndex.set(Operand->Ty.Element);
  for (auto [Element, Variable] : enumerate(Claimed.Elements)) {
    if (Types.Elements[Element] || OfIndex[Element])
      continue;
    Types.Elements[Element] = Variable.Kinds & IntegerKind ? Scalar::integer(32)
                              : Variable.Kinds & FloatKind
                                  ? Scalar{Scalar::Float, 32}
                                  : Scalar{Scalar::Pointer, 64};
  }
  return Types;
}

Typing withOpenFloats(const Transform &Claimed, Typing Types) {
  auto HasBits = [](const Body &In) {
    return any_of(In.Exprs, [](const std::unique_ptr<Expr> &Part) {
      return Part->Kind == Expr::BitsLiteral;
    });
  };
  if (usesMemory(Claimed) || Claimed.Memory || HasBits(Claimed) ||
      any_of(Claimed.Terms, [&](const std::unique_ptr<Term> &Part) {
        return Part->Op &&
               (Part->Op->Kind == Operation::Bitcast || HasBits(*Part->Op));
      }))
    return Types;
  // Two variables of one format may meet in a definition, and must keep one
  // sort.
  for (auto [Element, Variable] : zip(Types.Elements, Claimed.Elements))
    if (Variable.Known && Variable.Kinds == FloatKind &&
        count(map_range(Claimed.Elements, std::mem_fn(&ElementVariable::Known)),
              Variable.Known) == 1)
      Element.reset();
  return Types;
}

Typing withNarrowIndices(const Transform &Claimed, Typing Types) {
  for (const std::unique_ptr<Term> &Part : Claimed.Terms)
    for (auto [Position, Operand] : enumerate(Part->Operands))
      if (Part->Op->isIndex(Position) && Operand->Kind != Term::ConstantIndex &&
          !Types.Elements[Operand->Ty.Element])
        Types.Elements[Operand->Ty.Element] = Scalar::integer(1);
  return Types;
}

std::vector<std::pair<unsigned, Typing>>
lengthsPastLiterals(const Transform &Claimed, const Typing &Types) {
  constexpr int64_t Smallest = 16;
  std::set<unsigned> Lengths;
  for (const std::unique_ptr<Expr> &Part : Claimed.Exprs)
    if (Part->Kind == Expr::Literal && Part->Number >= Smallest &&
        Part->Number < limits::PairLanes - 1)
      for (unsigned Past : {1, 2})
        Lengths.insert(Part->Number + Past);
  std::vector<std::pair<unsigned, Typing>> Cases;
  for (unsigned Length : Lengths) {
    Typing &Case = Cases.emplace_back(Length, Types).second;
    forEachTerm(*Claimed.Pattern, [&](const Term &Part) {
      if (!Case.Lengths[Part.Ty.Shape])
        Case.Lengths[Part.Ty.Shape] = Length;
    });
  }
  return Cases;
}

} // namespace lanefold
