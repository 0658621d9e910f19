#include "verify/generalize/Vocabulary.h"

#include "grammar/ir/Memory.h"
#include "grammar/syntax/Syntax.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

constexpr Datum OutOfRange{0, Datum::OutOfRange};

Vocabulary::Vocabulary(ArrayRef<const Rule *> Instances, size_t StepsBefore,
                       ArrayRef<Match> Seeds, ArrayRef<Match> Probes)
    : Named(*Instances[0]), Seeds(Seeds) {
  for (int64_t Number : {0, 1, -1, 2})
    Leaves.insert(literal(Number));
  Leaves.insert(lane());
  nameTypes();
  nameParameters();
  nameLets(StepsBefore);
  nameIdentity(Instances);
  SmallVector<const Term *> Parts;
  forEachTerm(*Named.Pattern,
              [&](const Term &Part) { Parts.push_back(&Part); });
  for (const Term *Part : reverse(Parts))
    follow(*Part, lane());
  for (const Formula *Leaf : Leaves)
    if (Leaf->Operands.empty() && Leaf->Reads && Leaf->Yields == Unit::Lanes)
      Cases.insert(discount(make("==", {lane(), Leaf}), 2));
  enumerateValues(*this, Seeds, Probes);
  nameFacts();
}

bool Vocabulary::isInteger(const Formula &Lane) const {
  return Lane.Like < 0 ||
         Named.Elements[Named.Terms[Lane.Like]->Ty.Element].Kinds ==
             IntegerKind;
}

bool Vocabulary::isBoolean(const Formula &Lane) const {
  return Lane.Like >= 0 &&
         Named.Elements[Named.Terms[Lane.Like]->Ty.Element].Known ==
             Scalar::integer(1);
}

/// A name under `...` is bound several times, and so names no one value.
static bool hasOwnName(const Rule &Named, const Term &Part) {
  return isMatched(Named, Part) && !Part.Name.empty() &&
         none_of(Named.Terms, [&](const std::unique_ptr<Term> &Other) {
           return Other.get() != &Part && Other->InPattern &&
                  Other->Name == Part.Name;
         });
}

void Vocabulary::nameTypes() {
  auto NameLength = [&](const Term &Part, const Twine &Text) {
    if (Named.Shapes[Part.Ty.Shape].Kind == ShapeVariable::Single ||
        Lengths.contains(Part.Ty.Shape))
      return;
    const Formula *Length =
        make(add({Text.str(), Unit::Lanes, [Id = Part.Id](const Arguments &On) {
                    return Datum{On.Given.Terms[Id].Length};
                  }}));
    Leaves.insert(Lengths[Part.Ty.Shape] = Length);
    Domains.push_back(Length);
  };
  auto NameWidth = [&](const Term &Part, StringRef Name) {
    if (Part.Kind == Term::ConstantIndex || Widths.contains(Part.Ty.Element) ||
        Named.Elements[Part.Ty.Element].Kinds == PointerKind)
      return;
    Likes[Part.Ty.Element] = Part.Id;
    const Formula *Width = Widths[Part.Ty.Element] =
        make(add({("bits(" + Name + ")").str(), Unit::Bits,
                  [Id = Part.Id](const Arguments &On) {
                    return Datum{On.Given.Terms[Id].Element.Bits};
                  }}));
    if (Named.Elements[Part.Ty.Element].Known != Scalar::integer(1))
      Leaves.insert(Width);
    // Addresses count bytes.
    if (Named.Memory &&
        Named.Elements[Part.Ty.Element].Known != Scalar::integer(1))
      Leaves.insert(make(add({.Format = ("bits(" + Name + ") / 8").str(),
                              .Yields = Unit::Bits,
                              .Compute =
                                  [Id = Part.Id](const Arguments &On) {
                                    return Datum{
                                        On.Given.Terms[Id].Element.Bits / 8};
                                  },
                              .Binds = Symbol::Product})));
  };
  auto Each = [&](auto Visit) {
    for (const std::unique_ptr<Term> &Part : Named.Terms)
      if (isMatched(Named, *Part))
        Visit(*Part);
  };
  auto NameValues = [&](Term::Form Kind) {
    Each([&](const Term &Part) {
      if (Part.Kind != Kind || !hasOwnName(Named, Part))
        return;
      NameLength(Part, "len(" + Part.Name + ")");
      NameWidth(Part, Part.Name);
    });
  };
  NameValues(Term::Input);
  Each([&](const Term &Part) {
    if (Part.Mask && Part.Mask->Kind == Expr::Mask &&
        !Named.Masks[Part.Mask->Number].empty())
      NameLength(Part, "len(" + Named.Masks[Part.Mask->Number] + ")");
  });
  NameValues(Term::Constant);
  NameValues(Term::Apply);
  Each([&](const Term &Part) {
    if (StringRef Name = Named.Shapes[Part.Ty.Shape].Name;
        !Name.empty() && mentions(Named.Pattern->Where, Name))
      NameLength(Part, Name);
    if (StringRef Name = Named.Elements[Part.Ty.Element].Name;
        !Name.empty() && mentions(Named.Where, Name))
      NameWidth(Part, Name);
  });
}

void Vocabulary::nameParameters() {
  auto List = [&](StringRef Name, Parameter Source, Unit Yields,
                  const Term &Shaped) -> const Symbol & {
    return add(
        {.Format = (Name + "[$0]").str(),
         .Yields = Yields,
         .Compute =
             [Source](const Arguments &On) {
               if (On.A.Number < 0 || On.A.Number >= On.Given.size(Source))
                 return OutOfRange;
               unsigned Position = On.A.Number;
               return Source.Kind == Parameter::Constant
                          ? Datum::of(
                                On.Given.Terms[Source.Owner].Lanes[Position])
                          : Datum{On.Given.get({Source, Position})};
             },
         .Source = Source,
         .Count = Lengths.lookup_or(Shaped.Ty.Shape, literal(1)),
         .Like = Yields == Unit::Lane ? like(Shaped.Ty.Element) : -1});
  };
  for (const std::unique_ptr<Term> &Part : Named.Terms) {
    if (Part->InPattern && Part->Mask && Part->Mask->Kind == Expr::Mask &&
        !Masks.contains(Part->Mask->Number) &&
        !Named.Masks[Part->Mask->Number].empty()) {
      unsigned Number = Part->Mask->Number;
      StringRef Name = Named.Masks[Number];
      Parameter Source{Parameter::Mask, Number};
      Lists.push_back(Masks[Number] = &List(Name, Source, Unit::Lanes, *Part));
      Finders.push_back(&add(
          {.Format = ("find($e == $0 for $e in " + Name + ")").str(),
           .Yields = Unit::Lanes,
           .Compute =
               [Number](const Arguments &On) {
                 const std::vector<int64_t> &Mask = On.Given.Masks[Number];
                 auto Found = find(Mask, On.A.Number);
                 return Datum{Found == Mask.end() ? -1 : Found - Mask.begin()};
               },
           .Cost = 2,
           .Source = Source}));
    }
    if (!hasOwnName(Named, *Part))
      continue;
    bool IsIndex = Part->Kind == Term::ConstantIndex;
    Parameter Source{IsIndex ? Parameter::Index : Parameter::Constant,
                     Part->Id};
    if (Part->Kind == Term::Constant && Lengths.contains(Part->Ty.Shape)) {
      Lists.push_back(Constants[Part->Id] =
                          &List(Part->Name, Source, Unit::Lane, *Part));
    } else if (IsIndex || Part->Kind == Term::Constant) {
      const Formula *Leaf =
          make(add({.Format = Part->Name.str(),
                    .Yields = IsIndex ? Unit::Lanes : Unit::Lane,
                    .Compute =
                        [Id = Part->Id](const Arguments &On) {
                          return Datum::of(On.Given.Terms[Id].Lanes[0]);
                        },
                    .Source = Source,
                    .Like = IsIndex ? -1 : like(Part->Ty.Element)}));
      Leaves.insert(Leaf);
      if (IsIndex)
        Indices[Part->Id] = Leaf;
    }
  }
  for (const Symbol *Read : Lists) {
    const Formula *Entry = make(*Read, lane());
    Leaves.insert(Entry);
    if (Entry->Yields == Unit::Lane) {
      Cases.insert(make(".is_poison", Entry));
      Cases.insert(negate(*make(".defined", Entry)));
    }
  }
  if (Named.Demanding) {
    StringRef After = Named.Where.split(" demanding ").second;
    Demand = &List(After.ltrim().take_while([](char Letter) {
      return isAlnum(Letter) || Letter == '_';
    }),
                   {Parameter::Demand}, Unit::Condition, *Named.Pattern);
    Cases.insert(negate(*make(*Demand, lane())));
  }
}

void Vocabulary::nameLets(size_t StepsBefore) {
  size_t Position = 0;
  for (const Step &Done : ArrayRef(Named.Steps).take_front(StepsBefore)) {
    if (Done.Kind != Step::Let)
      continue;
    if (Done.Value->Yields == Sort::Integer) {
      const Formula *Leaf =
          make(add({Done.Value->Name.str(), Unit::Lanes,
                    [Position](const Arguments &On) {
                      return Position < On.Given.Lets.size()
                                 ? Datum{On.Given.Lets[Position]}
                                 : OutOfRange;
                    }}));
      const_cast<Formula *>(Leaf)->Reads = true;
      Leaves.insert(Leaf);
    }
    ++Position;
  }
}

void Vocabulary::nameIdentity(ArrayRef<const Rule *> Instances) {
  for (auto [Position, Chosen] : enumerate(Named.Choices)) {
    std::vector<int64_t> Identities;
    for (const Rule *Instance : Instances)
      if (const Syntax *Identity = Instance->Choices[Position].second->Identity;
          !Identity || !to_integer(Identity->Span, Identities.emplace_back()))
        return;
    Leaves.insert(make(add({("identity(" + Chosen.first + ")").str(),
                            Unit::Lane, [Identities](const Arguments &On) {
                              return Datum{Identities[On.Given.Instance]};
                            }})));
  }
}

static bool dependsOnByteOrder(const Rule &Named) {
  return any_of(Named.Terms,
                [](const std::unique_ptr<Term> &Part) {
                  return Part->Op && Part->Op->Kind != Operation::Traced &&
                         Part->Op->Kind != Operation::Ordinary;
                }) ||
         accessesMemory(Named) || mentions(Named.Where, "little_endian");
}

void Vocabulary::nameFacts() {
  if (dependsOnByteOrder(Named)) {
    Tests.push_back(
        make(add({"little_endian", Unit::Condition, [](const Arguments &On) {
                    return Datum{On.Given.LittleEndian};
                  }})));
    Tests.push_back(negate(*Tests.back()));
  }
  for (const Symbol *List : Lists)
    if (List->Like >= 0 && isBoolean(*make(*List, lane())))
      Tests.push_back(make(
          add({.Format = "any($e for $e in " +
                         StringRef(List->Format).split('[').first.str() + ")",
               .Yields = Unit::Condition,
               .Compute =
                   [Id = List->Source->Owner](const Arguments &On) {
                     return Datum{any_of(On.Given.Terms[Id].Lanes,
                                         [](const LaneValue &Lane) {
                                           return Lane.Bits.isOne();
                                         })};
                   },
               .Cost = 2})));
  auto Short = make_filter_range(Values, [](const Formula *Value) {
    return Value->Cost <= 3 && Value->Yields <= Unit::Lanes;
  });
  for (const Formula *Subscript : Short)
    if (Demand && Subscript->Cost == 1)
      Tests.push_back(negate(*make(*Demand, Subscript)));
  for (const std::unique_ptr<Term> &Part : Named.Terms) {
    if (Part->Kind != Term::Input || !hasOwnName(Named, *Part))
      continue;
    if (Named.Elements[Part->Ty.Element].Kinds == PointerKind &&
        Named.Shapes[Part->Ty.Shape].Kind == ShapeVariable::Single) {
      const Symbol &Reaches = add(
          {("dereferenceable(" + Part->Name + ", $0)").str(), Unit::Condition,
           [Id = Part->Id](const Arguments &On) {
             return Datum{On.A.Number <= On.Given.Terms[Id].Dereferenceable};
           }});
      for (const Formula *Bytes : Values)
        if (Bytes->Cost <= 3 && Bytes->Yields == Unit::Bits && !Bytes->Varies &&
            !Bytes->Reads)
          Tests.push_back(make(Reaches, Bytes));
    }
    for (auto [Number, Row] : enumerate(Facts)) {
      auto Asked = static_cast<Fact>(Number);
      if (Row.Yields != Sort::Boolean || Asked == Fact::IsConstant ||
          Named.Elements[Part->Ty.Element].Kinds & ~Row.Kinds)
        continue;
      // A fact is often unknown where it is true, so it is the last resort.
      const Symbol &Knows = add(
          {(Row.Name + "(" + Part->Name + (Row.HasBound ? ", $0)" : ")")).str(),
           Unit::Condition,
           [Asked, Id = Part->Id,
            HasBound = Row.HasBound](const Arguments &On) {
             const MatchedTerm &Input = On.Given.Terms[Id];
             return Datum{Input.knows(Asked) &&
                          (!HasBound || Input.Bound <= On.A.Number)};
           },
           4});
      if (!Row.HasBound)
        Tests.push_back(make(Knows));
      for (const Formula *Bound : Short)
        if (Row.HasBound && !Bound->Varies && !Bound->Reads)
          Tests.push_back(make(Knows, Bound));
    }
  }
}

/// How many lanes of Narrow make one of Wide, if in some seed several do.
const Formula *Vocabulary::ratio(const Term &Wide, const Term &Narrow) {
  const Formula *Over = Widths.lookup(Wide.Ty.Element),
                *Under = Widths.lookup(Narrow.Ty.Element);
  if (!Over || !Under || none_of(Seeds, [&](const Match &Seed) {
        return Seed.Terms[Wide.Id].Element.Bits >=
               2 * Seed.Terms[Narrow.Id].Element.Bits;
      }))
    return nullptr;
  const Formula *Parts = discount(make("/", {Over, Under}), 1);
  Leaves.insert(Parts);
  Cases.insert(discount(make("==", {make("%", {Over, Under}), literal(0)}), 2));
  return Parts;
}

/// Notes which lanes of the operands make the lane of Part at Position.
void Vocabulary::follow(const Term &Part, const Formula *Position) {
  constexpr size_t MostFollowed = 150;
  if (!Position || Part.Kind == Term::Lanes ||
      (Followed.size() > MostFollowed && Position != lane()) ||
      !Followed.insert({&Part, Position}).second)
    return;
  auto Natural = [&](const Formula *Found) {
    Leaves.insert(discount(Found, 2));
    return Found;
  };
  Natural(Position);
  if (const Symbol *Lanes = Constants.lookup(Part.Id))
    Natural(make(*Lanes, Position));
  if (!Part.Op)
    return;
  if (Part.Op->Lane)
    followDefinition(*Part.Op->Lane, Part, Position);
  if (Part.Op->Kind == Operation::Bitcast) {
    const Term &Source = *Part.Operands[0];
    if (const Formula *Parts = ratio(Source, Part)) {
      Natural(make("%", {Position, Parts}));
      follow(Source, make("/", {Position, Parts}));
    } else if (!ratio(Part, Source)) {
      follow(Source, Position);
    }
  }
  // A mask over wide lanes is also one over the narrow lanes below the cast.
  const Symbol *Mask = Part.Mask && Part.Mask->Kind == Expr::Mask
                           ? Masks.lookup(Part.Mask->Number)
                           : nullptr;
  const Term &Cast = *Part.Operands[0];
  if (!Mask || !Cast.Op || Cast.Op->Kind != Operation::Bitcast)
    return;
  if (const Formula *Parts = ratio(Cast, *Cast.Operands[0]))
    follow(*Cast.Operands[0],
           make("+",
                {make("*", {make(*Mask, make("/", {Position, Parts})), Parts}),
                 make("%", {Position, Parts})}));
}

void Vocabulary::followDefinition(const Expr &Part, const Term &Applied,
                                  const Formula *Position) {
  anyExpr(Part, [&](const Expr &Inner) {
    if (Inner.Kind == Expr::LaneOf)
      follow(*Applied.Operands[Inner.Subject->Id],
             translate(Inner[0], Applied, Position));
    if (Inner.Kind != Expr::If)
      return false;
    if (const Formula *Test = translate(Inner[0], Applied, Position);
        Test && Test->Yields == Unit::Condition) {
      Cases.insert(discount(Test, 2));
      Cases.insert(negate(*Test));
    }
    return false;
  });
}

/// A number or a condition of a definition, in the rule's own names; or null.
const Formula *Vocabulary::translate(const Expr &Part, const Term &Applied,
                                     const Formula *Position) {
  auto Operand = [&](size_t Number) {
    return translate(Part[Number], Applied, Position);
  };
  switch (Part.Kind) {
  case Expr::Literal:
    return literal(Part.Number);
  case Expr::Variable:
    return Part.Number ? nullptr : Position;
  case Expr::Length:
    return length(Applied.Shapes[Part.Shape]);
  case Expr::Index:
    return Indices.lookup(Applied.Operands[Part.Subject->Id]->Id);
  case Expr::Named:
    return Operand(0);
  case Expr::LaneOf: {
    const Formula *Subscript = Operand(0);
    const Symbol *Lanes =
        Constants.lookup(Applied.Operands[Part.Subject->Id]->Id);
    return Subscript && Lanes ? make(*Lanes, Subscript) : nullptr;
  }
  case Expr::Call: {
    std::string Name = "." + info(Part.Function).Name.str();
    for (const Expr *Number : drop_begin(Part.Operands))
      Name += itostr(Number->Number);
    const Formula *Lane =
        Part.Function == Primitive::Field || Part.Function == Primitive::Sign
            ? Operand(0)
            : nullptr;
    return Lane && has(Name) ? make(Name, Lane) : nullptr;
  }
  case Expr::At: {
    const Formula *Subscript = Operand(1);
    const Symbol *Mask =
        Part[0].Kind == Expr::Mask && Applied.Mask->Kind == Expr::Mask
            ? Masks.lookup(Applied.Mask->Number)
            : nullptr;
    return Subscript && Mask ? discount(make(*Mask, Subscript), 2) : nullptr;
  }
  default:
    break;
  }
  if (Part.Kind < Expr::Add || Part.Kind > Expr::Equal)
    return nullptr;
  constexpr StringRef Signs[] = {"+", "-", "*", "/", "%", "<", "<=", "=="};
  const Formula *Left = Operand(0), *Right = Operand(1);
  if (!Left || !Right || !Left->isNumber() || !Right->isNumber())
    return nullptr;
  if (Part.Kind == Expr::Equal && literalValue(*Left))
    std::swap(Left, Right);
  return Part.Kind == Expr::LessEqual && Right->Reads
             ? make(">=", {Right, Left})
             : make(Signs[Part.Kind - Expr::Add], {Left, Right});
}

} // namespace lanefold
