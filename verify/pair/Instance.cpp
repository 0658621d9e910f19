#include "verify/pair/Instance.h"

#include "grammar/ir/Builder.h"
#include "grammar/syntax/Limits.h"
#include "verify/pair/InstanceMemory.h"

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
    const Transform &General = Encoded.rule();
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
                              Shape.Kind ? Shape.Kind : ShapeVariable::Vector,
                              static_cast<unsigned>(Length)});
    }
    for (auto [Id, Element] : enumerate(General.Elements)) {
      Scalar Known = Encoded.elements().known(Id).value_or(Scalar::integer(64));
      Pair->Elements.push_back({Element.Name, Known.kind(), Known});
    }
    Pair->LittleEndian = truth(Encoded.littleEndian());
    Pair->Pattern = &copy(*General.Pattern);
    Pair->Result = &copy(*General.Result);
    layOutMemory(
        Encoded, *Pair, [&](Smt Open) { return fixed(Open); },
        [&](const Term &Part) -> const Term & { return copy(Part); });
    for (int64_t Lane = 0; General.Demanding && Lane < lanes(*General.Pattern);
         ++Lane)
      Pair->Demanded.push_back(truth(Encoded.demanded(Z.integer(Lane))));
    for (const std::unique_ptr<Expr> &Part : General.Exprs)
      if (Part->Kind == Expr::Knows && Part->Yields != Sort::Boolean)
        measure(*Part);
      else if (Part->Kind == Expr::Knows && truth(Encoded.fact(*Part)))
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
  int64_t lanes(const Term &Part) const {
    return Pair->Shapes[Part.Ty.Shape].Known;
  }

  void promise(const Expr &Knows) {
    Encoder::Frame Top = Encoded.ruleFrame();
    std::optional<int64_t> Bound;
    if (!Knows.Operands.empty())
      Bound = number(Encoded.evaluate(Knows[0], Top).Bits);
    Pair->Steps.push_back(
        {Step::Guard, &Make.knows(static_cast<Fact>(Knows.Number),
                                  copy(*Knows.Subject), Bound)});
  }

  void measure(const Expr &Knows) {
    Smt Amount = fixed(Encoded.fact(Knows));
    Expr &Stated = Make.make(
        Expr::Knows, Sort::Boolean,
        Knows.Yields == Sort::Integer
            ? &Make.integer(Example.number(Amount))
            : &Make.literal(Expr::BitsLiteral, Knows.Element, Amount.bits()));
    Stated.Number = Knows.Number;
    Stated.Subject = &copy(*Knows.Subject);
    Pair->Steps.push_back({Step::Guard, &Stated});
  }

  const Expr *literal(const Term &Constant, int64_t Position) {
    Value Lane = Encoded.constantLane(Constant, Z.integer(Position));
    Expr::Form Form = truth(Lane.Poison)  ? Expr::Poison
                      : truth(Lane.Undef) ? Expr::Undef
                                          : Expr::BitsLiteral;
    Scalar Ty = Pair->Elements[Constant.Ty.Element].Known.value_or(Scalar{});
    APInt Bits = APInt::getZero(Ty.Bits);
    if (Lane.Number.isSet())
      Bits = APInt(64, number(Lane.Number)).zextOrTrunc(Ty.Bits);
    else if (Lane.Bits.width() && Ty.Kind != Scalar::Pointer)
      Bits = fixed(Lane.Bits).bits();
    return &Make.literal(Form, Constant.Ty.Element, Bits);
  }

  const Term &copy(const Term &From) {
    if (const Term *Earlier = Copies.lookup(&From))
      return *Earlier;
    auto Operands = map_to_vector<3>(
        From.Operands, [&](const Term *Operand) { return &copy(*Operand); });
    auto Lanes = seq(lanes(From));
    Term &New =
        From.Kind == Term::Apply || From.Kind == Term::Input
            ? Pair->newTerm(From.Kind, From.Ty, From.Where)
            : Make.vector(From.Ty, map_to_vector(Lanes, [&](int64_t Lane) {
                            return literal(From, Lane);
                          }));
    New.Name = From.Name;
    New.InPattern = From.InPattern;
    New.Op = From.Op;
    New.Operands = Operands;
    New.Shapes = From.Shapes;
    New.Elements = From.Elements;
    if (From.Mask) {
      Encoder::Frame Top = Encoded.ruleFrame();
      Expr &Mask = Make.mask(map_to_vector(Lanes, [&](int64_t Lane) {
        return static_cast<int>(
            number(Encoded.element(*From.Mask, Z.integer(Lane), Top).Bits));
      }));
      if (From.Mask->Kind == Expr::Mask)
        Mask.Name = Encoded.rule().Masks[From.Mask->Number];
      New.Mask = &Mask;
    }
    for (unsigned Flag = 1; From.Op && Flag <= From.Op->Flags; Flag <<= 1)
      if (From.Op->Flags & Flag && truth(Encoded.flag(From, Flag)))
        New.Flags |= Flag;
    return *(Copies[&From] = &New);
  }

  Encoder &Encoded;
  Solver &Z;
  const Model &Example;
  Smt Same;
  std::unique_ptr<ConcretePair> Pair = std::make_unique<ConcretePair>();
  BodyBuilder Make{*Pair, Encoded.rule().Where};
  DenseMap<const Term *, const Term *> Copies;
};

} // namespace

Instance instantiate(Encoder &Encoded, const Model &Example) {
  return Instantiation(Encoded, Example).run();
}

std::string describeMatch(Encoder &Encoded, const Model &Example) {
  const Transform &General = Encoded.rule();
  Solver &Z = Encoded.solver();
  auto Text = [&](Smt Number) { return Example.evaluate(Number).digits(); };
  SmallVector<std::string> Parts;
  DenseSet<const Expr *> Shown;
  forEachTerm(*General.Pattern, [&](const Term &Part) {
    Smt Length = Encoded.length(Part.Ty.Shape);
    if (Part.Kind == Term::ConstantIndex && !Part.Name.empty())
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
