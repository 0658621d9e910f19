#include "verify/pair/Counterexample.h"

#include "grammar/ir/Memory.h"
#include "verify/encode/Witness.h"
#include "verify/pair/InstanceMemory.h"
#include "verify/pair/WritePair.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace lanefold {
namespace {

/// Whether lanes are only ever moved, so that names can stand for their bits.
bool onlyMoves(const Transform &Pair, unsigned Element) {
  return !Pair.Memory &&
         none_of(Pair.Terms, [&](const std::unique_ptr<Term> &Part) {
           if (!Part->Op)
             return false;
           for (auto [Position, Operand] : enumerate(Part->Operands))
             if (Part->Op->isIndex(Position) && Operand->Ty.Element == Element)
               return true;
           return any_of(
               Part->Op->Exprs, [&](const std::unique_ptr<Expr> &Given) {
                 const Expr &Subject = Given->Kind == Expr::Width ? *Given
                                       : Given->Operands.empty()
                                           ? *Given
                                           : *Given->Operands.back();
                 bool Looks = Given->Kind == Expr::Width ||
                              Given->Kind == Expr::Fold ||
                              (Given->Kind == Expr::Call &&
                               Given->Function != Primitive::IsPoison) ||
                              (Given->Kind == Expr::Equal &&
                               Subject.Yields == Sort::Lane);
                 return Looks && (Part->Elements[Subject.Element] == Element ||
                                  Part->Elements[Given->Element] == Element);
               });
         });
}

void forEachInputLane(Encoder &Pair,
                      function_ref<void(const Term &, unsigned, Value)> Visit) {
  for (const std::unique_ptr<Term> &Part : Pair.rule().Terms)
    for (unsigned Lane = 0; Part->Kind == Term::Input &&
                            Lane < Pair.length(Part->Ty.Shape).number();
         ++Lane)
      Visit(*Part, Lane, Pair.stored(*Part, Pair.solver().integer(Lane)));
}

class Printer {
public:
  Printer(Search &Done, const Model &Example)
      : Done(Done), Encoded(Done.encoder()),
        Pair(cast<ConcretePair>(Encoded.rule())), Example(Example) {
    DenseSet<unsigned> Ambiguous;
    forEachInputLane(Encoded, [&](const Term &Input, unsigned Lane,
                                  Value Kind) {
      unsigned Element = Input.Ty.Element;
      if (!onlyMoves(Pair, Element) || Example.holds(Kind.Poison || Kind.Undef))
        return;
      std::string Name = Input.Name.empty() ? "_" : Input.Name.str();
      if (isVector(Input))
        Name += isDigit(Name.back()) ? "[" + utostr(Lane) + "]" : utostr(Lane);
      Smt Bits = Example.evaluate(Kind.Bits);
      if (!Names.try_emplace({Element, Bits.id()}, Name).second ||
          Bits.number() == 0)
        Ambiguous.insert(Element);
    });
    std::erase_if(Names, [&](const auto &Entry) {
      return Ambiguous.contains(Entry.first.first);
    });
  }

  /// With Chosen, an undef lane is shown as the value that it took.
  std::string lane(const Value &Shown, unsigned Element, bool Chosen) const {
    if (Example.holds(Shown.Poison))
      return "poison";
    if (!Chosen && Example.holds(Shown.Undef))
      return "undef";
    Smt Bits = Example.evaluate(Shown.Bits);
    if (auto Named = Names.find({Element, Bits.id()}); Named != Names.end())
      return Named->second;
    return laneText(Bits.bits(),
                    Pair.Elements[Element].Known.value_or(Scalar{}));
  }

  std::string given() const {
    SmallVector<std::string> Parts;
    forEachTerm(*Pair.Pattern, [&](const Term &Part) {
      if (Part.Kind != Term::Apply && !Part.Name.empty())
        Parts.push_back(Part.Name.str() + " = " + leaf(Part));
      if (Part.Flags)
        Parts.push_back((Part.Name.empty() ? Part.Op->Name : Part.Name).str() +
                        " has " + join(flagNames(Part.Flags), " "));
      if (!Part.Mask || Part.Mask->Name.empty())
        return;
      auto Entries = map_range(Part.Mask->Operands, [](const Expr *Entry) {
        return itostr(Entry->Number);
      });
      std::string Mask =
          Part.Mask->Name.str() + " = [" + join(to_vector(Entries), ", ") + "]";
      if (!is_contained(Parts, Mask))
        Parts.push_back(Mask);
    });
    if (!Pair.LittleEndian && any_of(Pair.Terms, [](const auto &Part) {
          return Part->Op &&
                 (Part->Op->Kind == Operation::Bitcast || accesses(*Part));
        }))
      Parts.emplace_back("big-endian");
    return (Parts.empty() ? "" : "  with " + join(Parts, ", ") + "\n") +
           (Pair.Memory ? describeMemory(Pair, leaf(*Pair.Memory)) : "");
  }

  std::string rows(ArrayRef<Value> Upper, ArrayRef<Value> Lower,
                   size_t Marked) const {
    // Where undef becomes poison, its value does not matter.
    bool Chosen = !Example.holds(Lower[Marked].Poison);
    auto Texts = [&](ArrayRef<Value> Lanes) {
      return map_to_vector(Lanes, [&](const Value &Shown) {
        return lane(Shown, comparedType(Pair).Element, Chosen);
      });
    };
    return comparisonRows(Texts(Upper), Texts(Lower), isVector(compared(Pair)),
                          Marked);
  }

  bool isVector(const Term &Part) const {
    return Pair.Shapes[Part.Ty.Shape].Kind == ShapeVariable::Vector;
  }

  /// For each input that is partly undef, the most values that a lane has.
  Alternatives alternatives() const {
    Alternatives Most;
    forEachInputLane(Encoded, [&](const Term &Input, unsigned Lane, Value) {
      if (size_t Count = values(Input, Encoded.solver().integer(Lane)).size();
          Count > 1)
        Most[&Input] = std::max(Most[&Input], Count);
    });
    return Most;
  }

private:
  /// Only a lane that is partly undef has several.
  SmallVector<Value> values(const Term &Leaf, Smt Lane) const {
    Value Stored = Leaf.Kind == Term::Input ? Encoded.stored(Leaf, Lane)
                                            : Encoded.constantLane(Leaf, Lane);
    if (Leaf.Kind != Term::Input ||
        Encoded.encoding().Inputs != Undefs::Partial ||
        !Example.holds(Stored.Undef))
      return {Stored};
    Stored.Undef = Encoded.solver().boolean(false);
    SmallVector<Value> All{Stored};
    for (Smt Read : Done.reads(Leaf, Lane)) {
      Stored.Bits = Encoded.keepingFacts(Leaf, Read);
      if (!Example.holds(Stored.Poison) && none_of(All, [&](const Value &Old) {
            return Example.holds(equal(Old.Bits, Stored.Bits));
          }))
        All.push_back(Stored);
    }
    return All;
  }

  std::string leaf(const Term &Part) const {
    SmallVector<std::string> Lanes;
    for (unsigned Lane = 0; Lane < Pair.Shapes[Part.Ty.Shape].Known; ++Lane) {
      Smt Position = Encoded.solver().integer(Lane);
      auto Options =
          map_to_vector(values(Part, Position), [&](const Value &Option) {
            return lane(Option, Part.Ty.Element, false);
          });
      Lanes.push_back(join(Options, " or "));
    }
    return isVector(Part) ? "<" + join(Lanes, ", ") + ">" : Lanes[0];
  }

  Search &Done;
  Encoder &Encoded;
  const ConcretePair &Pair;
  const Model &Example;
  std::map<std::pair<unsigned, unsigned>, std::string> Names;
};

} // namespace

std::string comparisonRows(ArrayRef<std::string> Pattern,
                           ArrayRef<std::string> Result, bool Brackets,
                           size_t Marked) {
  std::string Top = "  pattern", Bottom = "  result", Mark;
  size_t Column = Top.size() + 2;
  for (auto [Lane, Above, Below] : enumerate(Pattern, Result)) {
    std::string Open = Brackets && Lane == 0 ? "<" : "";
    std::string Close = !Brackets ? "" : Lane + 1 < Pattern.size() ? "," : ">";
    if (Lane == Marked)
      Mark = std::string(Column + Open.size(), ' ') +
             std::string(Below.size(), '^');
    Top.resize(Column, ' ');
    Bottom.resize(Column, ' ');
    Top.append(Open).append(Above).append(Close);
    Bottom.append(Open).append(Below).append(Close);
    Column = std::max(Top.size(), Bottom.size()) + 1;
  }
  return Top + "\n" + Bottom + "\n" + Mark + "\n";
}

SmallVector<Smt> plainInputs(Search &Done) {
  Encoder &Pair = Done.encoder();
  Solver &Z = Pair.solver();
  Smt Defined = Z.boolean(true), Distinct = Defined, TwoValued = Defined;
  uint64_t Next = 0;
  forEachInputLane(Pair, [&](const Term &Input, unsigned Lane, Value Kind) {
    Defined = Defined && !Kind.Poison && !Kind.Undef;
    Smt Other = Z.fresh(Kind.Bits.sort());
    for (Smt Read : Done.reads(Input, Z.integer(Lane)))
      TwoValued =
          TwoValued && !Kind.Poison && isOneOf(Read, {Kind.Bits, Other});
    constexpr uint64_t Unusual = 100;
    if (onlyMoves(Pair.rule(), Input.Ty.Element))
      Distinct = Distinct &&
                 equal(Kind.Bits, Z.bits(APInt(64, Unusual + ++Next)
                                             .zextOrTrunc(Kind.Bits.width())));
  });
  if (Pair.encoding().Inputs == Undefs::Partial)
    return {TwoValued};
  if (Distinct.isTrue())
    return {Defined};
  return {Defined && Distinct, Distinct, Defined};
}

SmallVector<Smt> cornerInputs(Encoder &Pair) {
  constexpr unsigned Corners = 5;
  Solver &Z = Pair.solver();
  SmallVector<Smt> Wishes;
  for (unsigned Choice = 0; Choice < Corners * Corners; ++Choice) {
    Smt Fixed = Z.boolean(true);
    unsigned Next = Choice % Corners;
    forEachInputLane(Pair, [&](const Term &Input, unsigned Lane, Value Kind) {
      Scalar Element = *Pair.rule().Elements[Input.Ty.Element].Known;
      if (Element.kind() != FloatKind)
        return;
      const fltSemantics &Format = Element.semantics();
      std::array<APFloat, Corners> Values{
          APFloat::getSNaN(Format), APFloat::getZero(Format),
          APFloat::getZero(Format, true), APFloat::getInf(Format),
          APFloat::getOne(Format)};
      if (Lane == 0)
        Next = (Next + Choice / Corners) % Corners;
      Fixed = Fixed && equal(Kind.Bits, Z.bits(Values[Next].bitcastToAPInt()));
    });
    if (none_of(Wishes, [&](Smt Made) { return Made.is(Fixed); }) &&
        !Fixed.isTrue())
      Wishes.push_back(Fixed);
  }
  return Wishes;
}

Verdict showFailure(Search &Done, const Model &Example) {
  Encoder &Pair = Done.encoder();
  Printer Print(Done, Example);
  Verdict Shown{
      .Kind = Verdict::Wrong,
      .Counterexample = Print.given(),
      .Pair = pairText(cast<ConcretePair>(Pair.rule()), Print.alternatives())};
  if (Example.holds(Done.resultTraps())) {
    Shown.Reason = "the result traps where the pattern does not";
    return Shown;
  }
  ArrayRef<Value> Pattern = Done.patternLanes();
  std::vector<Value> Result = Done.resultLanes();
  size_t Lanes = Pair.rule().Shapes[comparedType(Pair.rule()).Shape].Known;
  size_t First = 0;
  while (First + 1 < Result.size() &&
         !Example.holds(Pair.demanded(Pair.solver().integer(
                            static_cast<int64_t>(First % Lanes))) &&
                        differs(Pattern[First], Result[First])))
    ++First;
  size_t Lane = First % Lanes;
  Shown.Reason = &compared(Pair.rule()) == Pair.rule().Memory
                     ? "byte " + utostr(Lane) + " of memory"
                 : Print.isVector(*Pair.rule().Pattern) ? "lane " + utostr(Lane)
                                                        : "the value";
  Shown.Reason += Example.holds(Result[First].Poison) ? " becomes poison"
                  : First >= Lanes ? " can differ from one use to the next"
                                   : " differs";
  Shown.Counterexample +=
      Print.rows(Pattern.slice(First - Lane, Lanes),
                 ArrayRef(Result).slice(First - Lane, Lanes), Lane);
  return Shown;
}

} // namespace lanefold
