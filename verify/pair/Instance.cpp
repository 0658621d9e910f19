#include "verify/pair/Instance.h"

#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

class Instantiation {
public:
  Instantiation(Encoder &Encoded, const Model &Example)
      : Encoded(Encoded), Z(Encoded.solver()), Example(Example),
        Same(Z.boolean(true)) {}

  Instance run() {
    const Rule &General = Encoded.rule();
    Pair->Is = Rule::Pair;
    Pair->Name = General.Name;
    Pair->Where = General.Where;
    Pair->Choices = General.Choices;
    Pair->Masks = General.Masks;
    for (auto [Id, Shape] : enumerate(General.Shapes)) {
      // Lowering leaves shapes that no term has. They must not tell equal
      // instances apart.
      bool IsIdle =
          none_of(General.Terms, [Id = Id](const std::unique_ptr<Term> &Part) {
            return Part->Ty.Shape == Id;
          });
      int64_t Length = IsIdle ? 1 : number(Encoded.length(Id));
      if (Length > limits::PairLanes)
        throw GaveUp{"it may be wrong, but only for vectors of more than " +
                     std::to_string(limits::PairLanes) + " lanes"};
      Pair->Shapes.push_back({Shape.Name,
                              Shape.Is ? Shape.Is : ShapeVariable::Vector,
                              static_cast<unsigned>(Length)});
    }
    for (auto [Id, Element] : enumerate(General.Elements)) {
      Scalar Known = Encoded.elements().known(Id).value_or(Scalar::integer(64));
      Pair->Elements.push_back({Element.Name, Known.kind(), Known});
    }
    Pair->LittleEndian = truth(Encoded.littleEndian());
    Pair->Pattern = &copy(*General.Pattern);
    Pair->Result = &copy(*General.Result);
    for (int64_t Lane = 0; General.Demanding && Lane < lanes(*General.Pattern);
         ++Lane)
      Pair->Demanded.push_back(truth(Encoded.demanded(Z.integer(Lane))));
    for (const std::unique_ptr<Expr> &Part : General.Exprs)
      if (Part->Is == Expr::Knows && truth(Encoded.fact(*Part)))
        promise(*Part);
    return {std::move(Pair), Same};
  }

private:
  Smt fixed(Smt Term) {
    Smt Value = Example.evaluate(Term);
    Same = Same && equal(Term, Value);
    return Value;
  }
  bool truth(Smt Formula) { return fixed(Formula).isTrue(); }
  int64_t number(Smt Term) { return Example.number(fixed(Term)); }
  int64_t lanes(const Term &Of) const {
    return Pair->Shapes[Of.Ty.Shape].Known;
  }

  void promise(const Expr &Knows) {
    Encoder::Frame Top = Encoded.ruleFrame();
    Expr &New = Pair->newExpr(Expr::Knows, Sort::Boolean, Knows.Where);
    New.Number = Knows.Number;
    New.Of = &copy(*Knows.Of);
    for (const Expr *Bound : Knows.Operands)
      New.Operands.push_back(&Pair->integer(
          number(Encoded.evaluate(*Bound, Top).Bits), Knows.Where));
    Pair->Steps.push_back({Step::Guard, &New});
  }

  const Expr &literal(const Term &Of, int64_t Position) {
    Value Lane = Encoded.constantLane(Of, Z.integer(Position));
    Expr &New = Pair->newExpr(truth(Lane.Poison)  ? Expr::Poison
                              : truth(Lane.Undef) ? Expr::Undef
                                                  : Expr::BitsLiteral,
                              Sort::Lane, Of.Where);
    New.Element = Of.Ty.Element;
    Scalar Ty = Pair->Elements[New.Element].Known.value_or(Scalar{});
    if (Lane.Number.isSet())
      New.Bits = APInt(64, number(Lane.Number)).zextOrTrunc(Ty.Bits);
    else if (Lane.Bits.width() && Ty.Is != Scalar::Pointer)
      New.Bits = fixed(Lane.Bits).bits();
    else
      New.Bits = APInt::getZero(Ty.Bits);
    return New;
  }

  const Term &copy(const Term &From) {
    if (const Term *Earlier = Copies.lookup(&From))
      return *Earlier;
    SmallVector<const Term *> Operands;
    for (const Term *Operand : From.Operands)
      Operands.push_back(&copy(*Operand));
    Term &New = Pair->newTerm(From.Is, From.Ty, From.Where);
    unsigned Id = New.Id;
    New = From;
    New.Id = Id;
    New.Operands.assign(Operands);
    New.FlagsFrom.clear();
    New.Inherited = 0;
    Copies[&From] = &New;

    SmallVector<const Expr *> Parts;
    if (From.Is != Term::Apply && From.Is != Term::Input) {
      for (int64_t Lane = 0; Lane < lanes(From); ++Lane)
        Parts.push_back(&literal(From, Lane));
      New.Is = Term::Lanes;
      Expr &List =
          Pair->newExpr(Expr::Elements, Sort::LaneList, From.Where, Parts);
      List.Element = From.Ty.Element;
      New.Value = &List;
    }
    if (From.Mask) {
      Encoder::Frame Top = Encoded.ruleFrame();
      for (int64_t Lane = 0; Lane < lanes(From); ++Lane)
        Parts.push_back(&Pair->integer(
            number(Encoded.element(*From.Mask, Z.integer(Lane), Top).Bits),
            From.Where));
      Expr &List =
          Pair->newExpr(Expr::Elements, Sort::IntegerList, From.Where, Parts);
      if (From.Mask->Is == Expr::Mask)
        List.Name = Encoded.rule().Masks[From.Mask->Number];
      New.Mask = &List;
    }
    for (unsigned Flag = 1; From.Op && Flag <= From.Op->Flags; Flag <<= 1)
      if (From.Op->Flags & Flag && truth(Encoded.flag(From, Flag)))
        New.Flags |= Flag;
    return New;
  }

  Encoder &Encoded;
  Solver &Z;
  const Model &Example;
  Smt Same;
  std::unique_ptr<Rule> Pair = std::make_unique<Rule>();
  DenseMap<const Term *, const Term *> Copies;
};

} // namespace

Instance instantiate(Encoder &Encoded, const Model &Example) {
  return Instantiation(Encoded, Example).run();
}

std::string describeMatch(Encoder &Encoded, const Model &Example) {
  const Rule &General = Encoded.rule();
  Solver &Z = Encoded.solver();
  auto Text = [&](Smt Number) { return Example.evaluate(Number).digits(); };
  SmallVector<std::string> Parts;
  DenseSet<const Expr *> Shown;
  forEachTerm(*General.Pattern, [&](const Term &Part) {
    Smt Length = Encoded.length(Part.Ty.Shape);
    if (Part.Is == Term::ConstantIndex && !Part.Name.empty())
      Parts.push_back(Part.Name.str() + " = " + Text(Encoded.index(Part)));
    else if (!Part.Name.empty() && !Length.isNumeral())
      Parts.push_back("len(" + Part.Name.str() + ") = " + Text(Length));
    if (!Part.Mask || !Shown.insert(Part.Mask).second ||
        General.Masks[Part.Mask->Number].empty())
      return;
    constexpr int64_t MostShown = 128;
    SmallVector<std::string> Entries;
    Encoder::Frame Top = Encoded.ruleFrame();
    for (int64_t Lane = 0; Lane < std::min(Example.number(Length), MostShown);
         ++Lane)
      Entries.push_back(
          Text(Encoded.element(*Part.Mask, Z.integer(Lane), Top).Bits));
    if (Example.number(Length) > MostShown)
      Entries.emplace_back("...");
    Parts.push_back(General.Masks[Part.Mask->Number].str() + " = [" +
                    join(Entries, ", ") + "]");
  });
  return join(Parts, ", ");
}

} // namespace lanefold
