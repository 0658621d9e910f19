// Compares formulas with one another, and keeps what is true of the seeds.

#include "verify/generalize/Clause.h"

#include "verify/generalize/SortBy.h"

#include <map>

using namespace llvm;

namespace lanefold {
namespace {

/// An index can be nearly any number, so a guard that scales one may overflow.
bool scalesIndex(const Formula &Value) {
  return any_of(Value.Operands, [&](const Formula *Operand) {
    const std::optional<Parameter> &Source = Operand->Head->Source;
    return scalesIndex(*Operand) ||
           (Value.Head->Format == "$0 * $1" && Source &&
            Source->Kind == Parameter::Index);
  });
}

class Proposal {
public:
  Proposal(Vocabulary &Words, ArrayRef<Match> Seeds)
      : Words(Words), Seeds(Seeds), Enough(1 + Seeds.size() / 6) {
    for (const Formula *Domain : Words.Domains)
      findExcuses(Domain);
    findExcuses(nullptr);
  }

  Candidates run() {
    for (const Formula *Test : Words.Tests)
      consider(*Test->Head, Test->Operands);
    for (const Formula *Test : Words.Cases) {
      consider(*Test->Head, Test->Operands);
      Alternatives.insert(Test);
    }
    for (const Formula *Left : Words.Values) {
      if (Left->Cost > 3)
        break;
      if (Left->Reads ||
          (!Left->Varies && Left->Yields != Unit::Plain && Left->isNumber()))
        Left->isNumber() ? compareNumber(*Left) : compareLane(*Left);
    }
    constexpr size_t MostClauses = 5000;
    sortBy(Found, [](const auto &Ranked) { return Ranked.first; });
    Candidates Kept;
    for (auto &[Rank, Held] : ArrayRef(Found).take_front(MostClauses))
      Kept.Clauses.push_back(Held);
    Kept.Alternatives.assign(Alternatives.begin(), Alternatives.end());
    return Kept;
  }

private:
  /// The cases that set some lanes of a loop aside.
  struct Excuses {
    SmallVector<const Formula *> Tests;
    /// For each seed and lane, a bit for each test that holds there.
    std::vector<std::vector<uint64_t>> At;
    /// For each seed, the tests that leave enough lanes to learn from.
    std::vector<uint64_t> Useful;
  };

  void findExcuses(const Formula *Domain) {
    Excuses &All = ByDomain[Domain];
    for (const Formula *Test : Words.Cases)
      if (Domain && Test->Varies && All.Tests.size() < 64 &&
          (Test->Domain == Domain ||
           (!Test->Domain && Test->Head == &Words.named("=="))))
        All.Tests.push_back(Test);
    for (const Match &Seed : Seeds) {
      auto &Lanes = All.At.emplace_back(Clause{{}, Domain}.lanes(Words, Seed));
      uint64_t &Useful = All.Useful.emplace_back();
      for (auto [Bit, Test] : enumerate(All.Tests)) {
        size_t Left = 0;
        for (auto [Lane, Holding] : enumerate(Lanes)) {
          bool Holds = Words.evaluate(*Test, Seed, Lane).holds();
          Holding |= uint64_t{Holds} << Bit;
          Left += !Holds;
        }
        Useful |= uint64_t{Left >= 2 || (Left && Test->Reads)} << Bit;
      }
    }
  }

  void consider(const Symbol &Head, ArrayRef<const Formula *> Operands,
                bool Negated = false) {
    if (any_of(make_pointee_range(Operands), scalesIndex))
      return;
    const Formula *Domain = nullptr;
    bool Varies = false;
    unsigned Cost = Head.Cost;
    int Like = Head.Like;
    for (const Formula *Operand : Operands) {
      Domain = Domain ? Domain : Operand->Domain;
      Varies |= Operand->Varies;
      Cost += Operand->Cost;
      if (Like < 0 && Operand->Yields == Unit::Lane)
        Like = Operand->Like;
    }
    auto Make = [&] {
      const Formula *Test = Words.make(Head, Operands);
      // The pattern itself can say that a constant or an index has one value.
      if (Head.Format == "$0 == $1" && Operands[0]->Cost == 1 &&
          Operands[0]->Head->Source && Words.literalValue(*Operands[1]))
        Formulas::discount(Test, Operands[1]->Cost > 1 ? 4 : 2);
      return Negated ? Words.negate(*Test) : Test;
    };
    if (Cost <= (Operands.size() == 2 ? 2 + Head.Cost : 3) ||
        (Cost <= 5 && Head.Format == "$0 == $1" && Operands[0]->Cost == 1 &&
         !Operands[1]->Reads && Operands[1]->Head->Format == "$0 + $1"))
      Alternatives.insert(Make());
    auto Holds = [&](const Match &Seed, int64_t Lane) {
      auto Operand = [&](size_t Position) {
        return Position < Operands.size()
                   ? Words.evaluate(*Operands[Position], Seed, Lane)
                   : Datum();
      };
      return applySymbol(Head, {Seed, Operand(0), Operand(1), Like}) ==
             Datum{!Negated};
    };
    if (!Varies || (Domain && ByDomain.contains(Domain)))
      return considerLoop(Domain, Holds, Make);
    for (const Formula *Any : Words.Domains)
      considerLoop(Any, Holds, Make);
  }

  void considerLoop(const Formula *Domain,
                    function_ref<bool(const Match &, int64_t)> Holds,
                    function_ref<const Formula *()> Make) {
    const Excuses &All = ByDomain[Domain];
    size_t Plainly = 0;
    SmallVector<uint64_t, 12> Excused;
    for (auto [Seed, Lanes, Useful] : zip(Seeds, All.At, All.Useful)) {
      uint64_t Viable = Useful;
      bool Always = true;
      for (size_t Lane = 0; Lane < Lanes.size() && (Viable || Always); ++Lane)
        if (!Holds(Seed, Lane)) {
          Always = false;
          Viable &= Lanes[Lane];
        }
      Plainly += Always;
      if (Viable && !Always)
        Excused.push_back(Viable);
    }
    auto Keep = [&](const Clause &New, size_t Count) {
      Found.emplace_back(
          New.cost() + 6.0 * (Seeds.size() - Count) / Seeds.size(), New);
    };
    if (Plainly >= Enough)
      Keep({{Make()}, Domain}, Plainly);
    unsigned Left = 2;
    for (size_t Bit = 0; Bit < All.Tests.size() && Left && !Excused.empty();
         ++Bit)
      if (size_t More = count_if(
              Excused, [&](uint64_t Viable) { return Viable >> Bit & 1; });
          More && More + Plainly >= Enough && All.Tests[Bit] != Make()) {
        Keep({{All.Tests[Bit], Make()}, Domain}, More + Plainly);
        --Left;
      }
  }

  /// The numbers that Value has in the seeds, each as a literal.
  SmallVector<const Formula *> seenAs(const Formula &Value) {
    SmallSetVector<const Formula *, 4> Literals;
    for (const Match &Seed : Seeds)
      if (Datum First = Words.evaluate(Value, Seed, 0);
          !First.Kind && First.Number != NoNumber && Literals.size() < 4)
        Literals.insert(Words.literal(First.Number));
    return to_vector(Literals);
  }

  void compareNumber(const Formula &Left) {
    for (const Formula *Right : Words.Values) {
      unsigned Cost = Left.Cost + Right->Cost;
      if (Cost > (Left.Varies && !Left.Head->Format.starts_with("find") ? 6
                  : Left.Reads && !Left.Varies && Left.Cost < 3         ? 5
                                                                        : 4))
        break;
      bool Mixes = Left.Yields != Right->Yields && Left.Yields != Unit::Plain &&
                   Right->Yields != Unit::Plain;
      if (!Right->isNumber() || Right == &Left ||
          (Right == Words.literal(0) && Left.Head == &Words.named("-")) ||
          (Right->Reads && !Left.Reads) || (Right->Varies && !Left.Varies) ||
          (Mixes && (Cost > 2 || Left.Reads)))
        continue;
      consider(Equal, {&Left, Right});
      // A sum or a difference is ordered only against another name.
      bool HasLiteral =
          Words.literalValue(*Right) && Left.Head->Binds == Symbol::Sum;
      if (!HasLiteral &&
          (Cost <= 3 || (Cost == 4 && (!Right->Varies || Left.Cost == 1))))
        for (const Symbol *Order : ArrayRef(Orders).drop_front(Cost > 3))
          consider(*Order, {&Left, Right});
    }
    if (Left.Cost <= 2 || Left.Head->Format.starts_with("field"))
      for (const Formula *Number : seenAs(Left)) {
        consider(Equal, {&Left, Number});
        if (!Left.Reads && Left.Cost == 1)
          for (StringRef Sign : {"<=", ">="})
            consider(Words.named(Sign), {&Left, Number});
      }
    if (Left.Yields == Unit::Bits && Left.Operands.empty()) {
      consider(Equal,
               {Words.make("%", {&Left, Words.literal(8)}), Words.literal(0)});
      for (int64_t Bits : {8, 16, 32})
        consider(Words.named(">="), {&Left, Words.literal(Bits)});
    }
  }

  void compareLane(const Formula &Left) {
    bool IsInteger = Words.isInteger(Left),
         IsRead = Left.Head->Source.has_value();
    auto Test = [&](StringRef Name) {
      for (bool Negated : {false, true})
        consider(Words.named(Name), &Left, Negated);
    };
    if (IsRead)
      for (StringRef Name : {".defined", ".is_poison", ".is_undef"})
        Test(Name);
    if (IsRead)
      Test(Words.isBoolean(Left) ? ".holds" : ".sign");
    if (IsInteger && IsRead && !Words.isBoolean(Left)) {
      Test(".is_power_of_two");
      consider(Words.named(".is_low_mask"), &Left);
    }
    if (IsInteger && IsRead && !Words.isBoolean(Left))
      for (const Formula *Number : seenAs(Left))
        consider(EqualLanes, {&Left, Number});
    for (const Formula *Right : Words.Values) {
      unsigned Cost = Left.Cost + Right->Cost;
      if (Cost > (IsRead ? 5 : 4))
        break;
      if (Right == &Left ||
          (Right->isNumber()
               ? Right->Reads || Words.isBoolean(Left) ||
                     (!IsInteger && Right != Words.literal(0)) ||
                     (Right->Yields == Unit::Lanes && !IsRead)
               : Right->Like != Left.Like && (Right->Like >= 0 || !IsInteger)))
        continue;
      consider(EqualLanes, {&Left, Right});
      if (Cost <= 2)
        consider(Words.named(".!="), {&Left, Right});
      if (!IsInteger || Right->Yields == Unit::Lanes)
        continue;
      if (Cost <= 2 ||
          (Cost <= 4 && IsRead &&
           (Right->Yields == Unit::Bits || Right->Head->Binds == Symbol::Sum)))
        for (StringRef Name : {".ult", ".ule", ".ugt", ".uge"})
          consider(Words.named(Name), {&Left, Right});
      if (Cost <= 2)
        for (StringRef Name : {".slt", ".sle", ".sgt", ".sge"})
          consider(Words.named(Name), {&Left, Right});
      if (Cost <= 2 && !Right->isNumber())
        for (StringRef Name :
             {".add_wraps", ".add_overflows", ".sub_overflows", ".mul_wraps",
              ".mul_overflows", ".shl_wraps", ".shl_overflows"})
          consider(Words.named(Name), {&Left, Right}, /*Negated=*/true);
    }
  }

  Vocabulary &Words;
  ArrayRef<Match> Seeds;
  /// How many seeds a clause must hold on.
  size_t Enough;
  const Symbol &Equal = Words.named("=="), &EqualLanes = Words.named(".==");
  const Symbol *Orders[5] = {&Words.named("!="), &Words.named("<"),
                             &Words.named(">="), &Words.named("<="),
                             &Words.named(">")};
  std::map<const Formula *, Excuses> ByDomain;
  std::vector<std::pair<double, Clause>> Found;
  SetVector<const Formula *> Alternatives;
};

} // namespace

Candidates proposeClauses(Vocabulary &Words, ArrayRef<Match> Seeds) {
  return Proposal(Words, Seeds).run();
}

} // namespace lanefold
