#include "grammar/analysis/Derive.h"

#include "grammar/ir/Builder.h"
#include "grammar/ir/Clone.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace lanefold {
namespace {

unsigned operandsIn(const Expr &Root) {
  unsigned Set = 0;
  anyExpr(Root, [&](const Expr &Part) {
    Set |= Part.Subject ? 1U << Part.Subject->Id : 0;
    return false;
  });
  return Set;
}

/// Whether the matcher can compute Root, given the operands in Constants.
bool isStatic(const Expr &Root, unsigned Constants) {
  return !(operandsIn(Root) & ~Constants) &&
         !anyExpr(Root, [](const Expr &Part) {
           if (Part.Kind == Expr::Call)
             return Part.Function != Primitive::Sign &&
                    Part.Function != Primitive::Field;
           return is_contained({Expr::Choice, Expr::HasFlag, Expr::Fold,
                                Expr::Poison, Expr::Undef, Expr::Memory},
                               Part.Kind);
         });
}

/// Whether Lane only copies lanes; adds the operands that say which.
bool onlyCopies(const Expr &Lane, unsigned &Controls) {
  if (Lane.Kind == Expr::Poison)
    return true;
  if (Lane.Kind == Expr::ToLane)
    return Lane[0].Kind == Expr::Literal && Lane[0].Number == 0;
  if ((Lane.Kind != Expr::If && Lane.Kind != Expr::LaneOf) ||
      !isStatic(Lane[0], ~0U))
    return false;
  Controls |= operandsIn(Lane[0]);
  return Lane.Kind == Expr::LaneOf ||
         (onlyCopies(Lane[1], Controls) && onlyCopies(Lane[2], Controls));
}

bool isPosition(const Expr &Number) {
  return Number.Kind == Expr::Variable && Number.Number == 0;
}

/// The k of `... i == k ? x : v[i]`, where v is operand 0 and k is an index.
const Expr *patchedLane(const Operation &Op) {
  for (const Expr *Lane = Op.Lane; Lane->Kind == Expr::If; Lane = &(*Lane)[2]) {
    const Expr &Test = (*Lane)[0], &Else = (*Lane)[2];
    if (Test.Kind == Expr::Equal && isPosition(Test[0]) &&
        Test[1].Kind == Expr::Index && Else.Kind == Expr::LaneOf &&
        Else.Subject == Op.Operands[0] && isPosition(Else[0]) &&
        Else.Subject->Ty == Op.Result)
      return &Test[1];
  }
  return nullptr;
}

/// Builds a rule whose pattern is the operation on plain operands.
class Claim {
public:
  Claim(const Operation &Op, Rule::Purpose Kind, unsigned Constants = 0)
      : Op(Op), Constants(Constants) {
    Built->Kind = Kind;
    Built->Name = Op.Name;
    Built->Where = Built->ResultWhere = Op.Name;
    Built->Shapes = Op.Shapes;
    Built->Elements = Op.Elements;
    Built->LoopVariables = Op.LoopVariables;
    for (const Term *Parameter : Op.Operands) {
      Term::Form Form = Term::Input;
      if (Constants >> Parameter->Id & 1)
        Form = Op.isIndex(Parameter->Id) ? Term::ConstantIndex : Term::Constant;
      Term &Operand = Built->newTerm(Form, Parameter->Ty, Parameter->Where);
      Operand.Name = Parameter->Name;
      Operand.InPattern = true;
      Definition.Terms[Parameter] = Operands.emplace_back(&Operand);
    }
    if (Op.MaskBound) {
      Expr &Entries = Make.make(Expr::Mask, Sort::IntegerList);
      Entries.Shape = Op.Result.Shape;
      Mask = &Entries;
      Built->Masks.emplace_back("m");
    }
    Term &Pattern = apply(Operands);
    Pattern.InPattern = true;
    Built->Pattern = &Pattern;
  }

  std::unique_ptr<Rule> inRange() { return finish(apply(Operands)); }

  std::unique_ptr<Rule> commutes() {
    std::swap(Operands[0], Operands[1]);
    return finish(apply(Operands));
  }

  std::unique_ptr<Rule> laneMap() {
    return finish(
        lanes(Op.Result, 0, *withPoisonControls(&Definition.clone(*Op.Lane))));
  }

  std::unique_ptr<Rule> patches(const Expr *&Patched) {
    Patched = &Definition.clone(*Patched);
    const Expr &Inside = Make.make(Expr::Less, Sort::Boolean,
                                   {Patched, &Make.length(Op.Result.Shape)});
    Built->Steps.push_back({Step::Guard, &Inside});
    Built->Steps.push_back({Step::Guard, &Make.negate(demanded(*Patched))});
    return finish(*Operands[0]);
  }

  ReadSet reads(unsigned AlwaysRead) {
    collect(Definition.clone(*Op.Lane), nullptr);
    SmallVector<const Term *> Stripped;
    for (const Term *Operand : Operands) {
      if (Operand->Kind == Term::Constant)
        requireNoUndef(*Operand);
      bool Whole = (AlwaysRead | Constants) >> Operand->Id & 1 ||
                   Op.Shapes[Operand->Ty.Shape].Kind == ShapeVariable::Single ||
                   any_of(Found, [&](const ReadSet::Read &Read) {
                     return Read.Operand == Operand->Id && !Read.Lane;
                   });
      if (Whole) {
        erase_if(Found, [&](const ReadSet::Read &Read) {
          return Read.Operand == Operand->Id;
        });
        Found.push_back({Operand->Id, nullptr, nullptr});
      }
      Stripped.push_back(Whole ? Operand : &readLanesOf(*Operand));
    }
    if (Stripped == Operands)
      return {};
    return {Found, finish(apply(Stripped))};
  }

private:
  std::unique_ptr<Rule> finish(const Term &Result) {
    Built->Result = &Result;
    return std::move(Built);
  }

  const Expr &demanded(const Expr &Position) {
    Built->Demanding = true;
    Expr &Demand = Make.make(Expr::Demand, Sort::IntegerList);
    Demand.Shape = Op.Result.Shape;
    return Make.make(Expr::Equal, Sort::Boolean,
                     {&Make.make(Expr::At, Sort::Integer, {&Demand, &Position}),
                      &Make.integer(1)});
  }
  const Term &lanes(Type Ty, unsigned Variable, const Expr &Lane) {
    return Make.vector(Ty, Make.loop(Expr::Map, Variable, Ty.Shape, Lane));
  }

  Term &apply(ArrayRef<const Term *> To) {
    Term &New = Built->newTerm(Term::Apply, Op.Result, Op.Name);
    New.Op = &Op;
    New.Operands.assign(To);
    New.Mask = Mask;
    append_range(New.Shapes, seq<unsigned>(Op.Shapes.size()));
    append_range(New.Elements, seq<unsigned>(Op.Elements.size()));
    if (Built->Pattern) {
      New.Inherited = Op.Flags;
      New.FlagsFrom = {Built->Pattern};
    }
    return New;
  }

  /// The control lanes that computing Test reads in every case.
  static void certainReads(const Expr &Test,
                           SmallVectorImpl<const Expr *> &Reads) {
    bool Branches = is_contained({Expr::If, Expr::And, Expr::Or, Expr::All,
                                  Expr::Any, Expr::Find, Expr::Map},
                                 Test.Kind);
    for (const Expr *Part :
         ArrayRef(Test.Operands).take_front(Branches ? 1 : 3))
      certainReads(*Part, Reads);
    if (Test.Kind == Expr::LaneOf)
      Reads.push_back(&Test);
  }

  /// The matcher reads a poison control lane as zero, which would lose that
  /// the result lane is free.
  const Expr *withPoisonControls(const Expr *Lane) {
    if (Lane->Kind != Expr::If && Lane->Kind != Expr::LaneOf)
      return Lane;
    const Expr &Selector = (*Lane)[0];
    SmallVector<const Expr *> Reads;
    certainReads(Selector, Reads);
    // A subscript that branches may still read one control lane in every arm;
    // the proof of the map says whether it does.
    if (Reads.empty() && Lane->Kind == Expr::LaneOf &&
        Selector.Kind == Expr::If)
      certainReads(Selector[1], Reads);
    if (Reads.empty())
      return Lane;
    return &Make.lane(Expr::If, Lane->Element,
                      {&Make.test(Primitive::IsPoison, *Reads[0]),
                       &Make.lane(Expr::Poison, Lane->Element), Lane});
  }

  void requireNoUndef(const Term &Control) {
    unsigned Variable = Built->LoopVariables++;
    const Expr &Defined = Make.negate(Make.test(
        Primitive::IsUndef, Make.laneOf(Control, Make.variable(Variable))));
    Built->Steps.push_back(
        {Step::Guard,
         &Make.loop(Expr::All, Variable, Control.Ty.Shape, Defined)});
  }

  void collect(const Expr &Part, const Expr *When, bool InLoop = false) {
    bool Branches = is_contained({Expr::If, Expr::And, Expr::Or}, Part.Kind);
    if (Branches && !InLoop && isStatic(Part[0], Constants)) {
      collect(Part[0], When);
      const Expr &Else = Make.negate(Part[0]);
      collect(Part[1],
              &Make.both(When, Part.Kind == Expr::Or ? Else : Part[0]));
      if (Part.Kind == Expr::If)
        collect(Part[2], &Make.both(When, Else));
      return;
    }
    InLoop |= is_contained(
        {Expr::Map, Expr::All, Expr::Any, Expr::Find, Expr::Fold}, Part.Kind);
    for (const Expr *Operand : Part.Operands)
      collect(*Operand, When, InLoop);
    if (Part.Kind != Expr::LaneOf)
      return;
    const Expr *Lane =
        !InLoop && isStatic(Part[0], Constants) ? &Part[0] : nullptr;
    if (none_of(Found, [&](const ReadSet::Read &Read) {
          return Read.Operand == Part.Subject->Id && Read.Lane == Lane &&
                 (!Read.When || Read.When == When);
        }))
      Found.push_back({Part.Subject->Id, When, Lane});
  }

  /// Operand, with poison in each lane that no demanded lane reads.
  const Term &readLanesOf(const Term &Operand) {
    unsigned Variable = Built->LoopVariables++;
    const Expr &Position = Make.variable(Variable);
    const Expr *Needed = &Make.make(Expr::Literal, Sort::Boolean);
    for (const ReadSet::Read &Read : Found) {
      if (Read.Operand != Operand.Id)
        continue;
      const Expr *Hit = nullptr;
      if (!Read.When && isPosition(*Read.Lane) &&
          Operand.Ty.Shape == Op.Result.Shape) {
        Hit = &demanded(Position);
      } else {
        const Expr &Same =
            Make.make(Expr::Equal, Sort::Boolean, {Read.Lane, &Position});
        Hit = &Make.loop(
            Expr::Any, 0, Op.Result.Shape,
            Make.both(&demanded(Make.variable(0)), Make.both(Read.When, Same)));
      }
      Needed = &Make.make(Expr::Or, Sort::Boolean, {Needed, Hit});
    }
    unsigned Element = Operand.Ty.Element;
    return lanes(Operand.Ty, Variable,
                 Make.lane(Expr::If, Element,
                           {Needed, &Make.laneOf(Operand, Position),
                            &Make.lane(Expr::Poison, Element)}));
  }

  const Operation &Op;
  unsigned Constants;
  std::unique_ptr<Rule> Built = std::make_unique<Rule>();
  SmallVector<const Term *> Operands;
  const Expr *Mask = nullptr;
  BodyBuilder Make{*Built, Op.Name};
  Cloner Definition{*Built};
  std::vector<ReadSet::Read> Found;
};

} // namespace

SmallVector<const Rule *> Derived::claims() const {
  SmallVector<const Rule *> All{InRange.get(),      Commutes.get(),
                                LaneMap.get(),      Patches.get(),
                                Coarse.Claim.get(), Exact.Claim.get()};
  erase(All, nullptr);
  return All;
}

Derived derive(const Operation &Op) {
  Derived Found;
  Found.Op = &Op;
  if (!Op.Lane)
    return Found;
  Found.InRange = Claim(Op, Rule::InRange).inRange();
  if (Op.Commutative)
    Found.Commutes = Claim(Op, Rule::Commutes).commutes();
  // What is derived can be a few times the size of the definition.
  constexpr unsigned LargestAnalysed = 1000, DeepestAnalysed = 60;
  if (Op.Kind != Operation::Ordinary ||
      Op.Access.Kind == MemoryAccess::Writes ||
      Op.Lane->Size > LargestAnalysed || Op.Lane->Depth > DeepestAnalysed)
    return Found;

  // The engine neither traces nor narrows scalable vectors.
  if (any_of(Op.Bindings, std::mem_fn(&Binding::OnlyScalable)))
    return Found;
  Found.AlwaysRead = Op.Traps ? operandsIn(*Op.Traps) : 0;
  Found.Coarse = Claim(Op, Rule::Reads).reads(Found.AlwaysRead);
  unsigned Controls = 0;
  if (Op.Traps || Op.Operands.empty() || !onlyCopies(*Op.Lane, Controls))
    return Found;
  Found.Controls = Controls;
  Found.LaneMap = Claim(Op, Rule::LaneMap, Controls).laneMap();
  if (Controls)
    Found.Exact = Claim(Op, Rule::Reads, Controls).reads(0);
  Found.Patched = patchedLane(Op);
  if (Found.Patched)
    Found.Patches = Claim(Op, Rule::Patches, Controls).patches(Found.Patched);
  return Found;
}

} // namespace lanefold
