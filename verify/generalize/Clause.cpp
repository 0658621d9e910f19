#include "verify/generalize/Clause.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

unsigned Clause::cost() const {
  unsigned Sum = Tests.size() - 1 + (Domain != nullptr);
  for (const Formula *Test : Tests)
    // To an eye that knows masks, `m[i] == -1 or` is hardly there.
    Sum += Test != Tests.back() && Test->AsksPoison ? 0 : Test->Cost;
  return Sum;
}

int64_t Clause::lanes(const Formulas &Words, const Match &Given) const {
  return Domain ? Words.evaluate(*Domain, Given, 0).Number : 1;
}

bool Clause::holdsAt(const Formulas &Words, const Match &Given,
                     int64_t Lane) const {
  return any_of(Tests, [&](const Formula *Test) {
    return Words.evaluate(*Test, Given, Lane).holds();
  });
}

bool Clause::holds(const Formulas &Words, const Match &Given) const {
  return all_of(seq(lanes(Words, Given)),
                [&](int64_t Lane) { return holdsAt(Words, Given, Lane); });
}

/// The cells that Root reads, the outermost first.
static void collectCells(const Formulas &Words, const Formula &Root,
                         const Match &Given, int64_t Lane, Random &Rng,
                         SmallVectorImpl<Cell> &Cells) {
  if (std::optional<Parameter> Source = Root.Head->Source) {
    Datum Position = Root.Head->Count
                         ? Words.evaluate(*Root.Operands[0], Given, Lane)
                         : Datum{Rng.below(Given.size(*Source))};
    if (!Position.Kind && Position.Number >= 0 &&
        Position.Number < Given.size(*Source))
      Cells.push_back({*Source, static_cast<unsigned>(Position.Number)});
  }
  for (const Formula *Operand : Root.Operands)
    collectCells(Words, *Operand, Given, Lane, Rng, Cells);
}

void Clause::satisfy(const Formulas &Words, Match &Given,
                     Sampler &Source) const {
  constexpr unsigned Tries = 24;
  Random &Rng = Source.Rng;
  for (int64_t Lane : seq(lanes(Words, Given))) {
    const Formula &Test = Rng.percent(60) ? *Tests.back() : *Rng.among(Tests);
    for (unsigned Try = 0; Try < Tries && !holdsAt(Words, Given, Lane); ++Try) {
      SmallVector<Cell> Cells;
      collectCells(Words, Test, Given, Lane, Rng, Cells);
      if (Cells.empty()) {
        Source.drawFacts(Given);
        Given.LittleEndian = Rng.percent(50);
        continue;
      }
      Cell At = Try < 2 ? Cells[0] : Rng.among(Cells);
      Given.set(At, Source.valueFor(At, Given));
      if (Try == 0 && Test.Operands.size() == 2)
        if (Datum Other = Words.evaluate(*Test.Operands[1], Given, Lane);
            Source.isValid(At, Other.Number, Given) &&
            Test.Head->Format == "$0 == $1")
          Given.set(At, Other.Number);
      if (At.In.Kind == Parameter::Constant && Test.Cost <= 3 &&
          !holdsAt(Words, Given, Lane) && Try % 4 == 3) {
        Given.set(At, 0);
        Given.Terms[At.In.Owner].Lanes[At.Position].Kind =
            Rng.among({LaneValue::Poison, LaneValue::Undef});
      }
    }
    if (!holdsAt(Words, Given, Lane))
      return;
  }
}

SmallVector<const Formula *>
unmetNeeds(Formulas &Words, const Formula &Root, const Formula *Domain,
           std::vector<std::pair<const Match *, int64_t>> Points) {
  SmallVector<const Formula *> Unmet;
  // The arm of a `?:` that is not taken needs nothing.
  erase_if(Points, [&](auto At) {
    return Words.evaluate(Root, *At.first, At.second).Kind != Datum::OutOfRange;
  });
  for (const Formula *Need : Words.needs(Root, Domain)) {
    size_t Before = Points.size();
    erase_if(Points, [&](auto At) {
      return Words.evaluate(*Need, *At.first, At.second) == Datum{0};
    });
    if (Points.size() < Before)
      Unmet.push_back(Need);
  }
  return Unmet;
}

std::string Clause::print(Formulas &Words,
                          ArrayRef<const Match *> Reaching) const {
  std::vector<std::pair<const Match *, int64_t>> Points;
  for (const Match *Given : Reaching)
    for (int64_t Lane : seq(lanes(Words, *Given)))
      Points.emplace_back(Given, Lane);
  std::string Before;
  SmallVector<std::string> Sides;
  for (const Formula *Test : Tests) {
    std::string &Side = Sides.emplace_back();
    for (const Formula *Need : unmetNeeds(Words, *Test, Domain, Points))
      (!Need->Varies && Side.empty() && (Tests.size() == 1 || !Need->Reads)
           ? Before
           : Side) += lanefold::print(*Need) + " and ";
    Side += lanefold::print(*Test);
    erase_if(Points, [&](auto At) {
      return Words.evaluate(*Test, *At.first, At.second).holds();
    });
  }
  std::string Text = join(Sides, " or ");
  return Before + (Domain
                       ? "all(" + Text + printLoop(*Domain, *Tests.back()) + ")"
                       : Text);
}

} // namespace lanefold
