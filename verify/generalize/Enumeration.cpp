// Builds formulas from the bottom up, and keeps those that behave in a new way.

#include "verify/generalize/Vocabulary.h"

#include <unordered_set>

using namespace llvm;

namespace lanefold {

class Enumeration {
public:
  Enumeration(Vocabulary &Words, ArrayRef<Match> Seeds, ArrayRef<Match> Probes)
      : Words(Words) {
    constexpr unsigned AtSeeds = 24, AtEachProbe = 2;
    for (const Match &Seed : Seeds)
      for (unsigned Lane : seq(std::min<unsigned>(
               Seed.longest(), std::max<size_t>(AtSeeds / Seeds.size(), 2))))
        Points.push_back({&Seed, Lane});
    SeedPoints = Points.size();
    for (auto [Position, Probe] : enumerate(Probes))
      for (unsigned Step : seq(AtEachProbe))
        Points.push_back({&Probe, (Position + Step) % Probe.longest()});
  }

  void run() {
    for (Cost = 1; Cost <= MostCost; ++Cost) {
      for (const Formula *Leaf : Words.Leaves)
        if (Leaf->Cost == Cost)
          tryLeaf(*Leaf);
      for (unsigned Left = 1; Left < Cost; ++Left)
        for (const Known &A : ByCost[Left]) {
          tryUnary(A);
          for (const Known &B : ByCost[Cost - 1 - Left])
            A.Value->isNumber() && B.Value->isNumber() ? tryNumbers(A, B)
                                                       : tryLanes(A, B);
        }
    }
  }

private:
  static constexpr unsigned MostCost = 5;
  struct Point {
    const Match *Given;
    size_t Lane;
  };
  struct Known {
    const Formula *Value;
    std::vector<Datum> Column;
  };

  /// Whether Column is new, and can be evaluated on some seed.
  bool isNew(bool IsLane, int Like) {
    constexpr uint64_t Odd = 0x9e3779b97f4a7c15;
    uint64_t Hash = IsLane ? Like + 2 : 0;
    for (Datum Value : Column)
      Hash = (rotl(Hash, 23) ^ (Value.Number * 4ULL + Value.Kind) ^
              uint64_t(Value.Number) >> 61) *
             Odd;
    return any_of(
               ArrayRef(Column).take_front(SeedPoints),
               [](Datum Value) { return Value.Kind != Datum::OutOfRange; }) &&
           Seen.insert(Hash).second;
  }

  void keep(const Formula *Value) {
    Words.Values.push_back(Value);
    if (Cost < MostCost)
      ByCost[Cost].push_back({Value, Column});
  }

  void tryLeaf(const Formula &Leaf) {
    Column.clear();
    for (Point At : Points)
      Column.push_back(Words.evaluate(Leaf, *At.Given, At.Lane));
    // A name is kept even where it always equals another.
    if (isNew(Leaf.Yields == Unit::Lane, Leaf.Like) || Cost == 1)
      keep(&Leaf);
  }

  void tryOne(const Symbol &Head, const Known &A, const Known *B = nullptr) {
    constexpr size_t MostValues = 30000;
    if (Head.Cost + A.Value->Cost + (B ? B->Value->Cost : 0) != Cost ||
        Words.Values.size() > MostValues)
      return;
    int Like = Head.Like;
    for (const Known *Operand : {&A, B})
      if (Like < 0 && Operand && Operand->Value->Yields == Unit::Lane)
        Like = Operand->Value->Like;
    for (auto [Position, At] : enumerate(Points))
      Column[Position] =
          applySymbol(Head, {*At.Given, A.Column[Position],
                             B ? B->Column[Position] : Datum(), Like});
    if (isNew(Head.Yields == Unit::Lane, Like))
      keep(B ? Words.make(Head, {A.Value, B->Value})
             : Words.make(Head, A.Value));
  }

  void tryUnary(const Known &A) {
    const Formula &Value = *A.Value;
    if (Value.Yields <= Unit::Lanes) {
      for (const Symbol *List : Words.Lists)
        if (Value.Reads    ? Words.Leaves.contains(&Value) || !Value.Varies
            : Value.Varies ? &Value != Words.lane()
                           : &Value == Zero)
          tryOne(*List, A);
      for (const Symbol *Finder : Words.Finders)
        if (Value.Cost == 1 ||
            (Value.Reads && !Value.Varies && Value.Cost <= 3))
          tryOne(*Finder, A);
    }
    if (Value.Yields == Unit::Bits)
      tryOne(Words.named(".low_mask"), A);
    if (Value.Yields != Unit::Lane || !Words.isInteger(Value))
      return;
    if (Value.Like >= 0 && Value.Cost <= 3)
      for (StringRef Name : {".negated", ".~", ".trailing_zeros", ".log2"})
        tryOne(Words.named(Name), A);
    if (Value.Head->Source && Value.Cost <= 2)
      for (StringRef Name : {".unsigned", ".signed", ".sign_mask", ".low_mask"})
        tryOne(Words.named(Name), A);
    if (Value.Head->Source && Value.Cost == 1)
      for (StringRef Name : {".field01", ".field02", ".field03", ".field04",
                             ".field05", ".field06", ".field11"})
        tryOne(Words.named(Name), A);
  }

  void tryNumbers(const Known &A, const Known &B) {
    const Formula &Left = *A.Value, &Right = *B.Value;
    auto IsPlain = [](const Formula &Value) {
      return Value.Yields == Unit::Plain;
    };
    if ((IsPlain(Left) && !Left.Reads && IsPlain(Right) && !Right.Reads) ||
        &Right == MinusOne || &Left == MinusOne)
      return;
    if (Left.Yields == Right.Yields || IsPlain(Left) || IsPlain(Right)) {
      if (!IsPlain(Left) || Left.Reads)
        tryOne(Add, A, &B);
      if (!IsPlain(Left) || Left.Reads || Right.Varies || Right.Reads)
        tryOne(Subtract, A, &B);
    }
    // Products of what a match may vary are rare, and hard to prove.
    if (Right.Varies || Right.Reads)
      return;
    if (Left.Yields != Unit::Bits || Right.Yields != Unit::Bits)
      IsPlain(Right) ? tryOne(Multiply, B, &A) : tryOne(Multiply, A, &B);
    if ((Right.Yields != Unit::Bits || Left.Yields != Unit::Lanes) &&
        (!IsPlain(Left) || Left.Reads) && Right.Cost == 1) {
      tryOne(Divide, A, &B);
      tryOne(Modulo, A, &B);
      if (&Left == Words.lane())
        tryOne(Words.named("block"), A, &B);
    }
  }

  void tryLanes(const Known &A, const Known &B) {
    const Formula &Left = *A.Value, &Right = *B.Value;
    if (Left.Head->Count && Left.Yields == Unit::Lane &&
        Words.isInteger(Left) && is_contained(Words.Domains, &Right))
      tryOne(Words.named(".selector"), A, &B);
    auto IsOperand = [&](const Formula &Value) {
      return Value.isNumber()
                 ? Value.Cost == 1 && Value.Yields != Unit::Lanes && Cost <= 4
                 : Value.Like >= 0 && Words.isInteger(Value);
    };
    if (!IsOperand(Left) || !IsOperand(Right) ||
        (!Left.isNumber() && !Right.isNumber() && Left.Like != Right.Like))
      return;
    if (!Left.isNumber())
      for (StringRef Sign : {".+", ".&", ".|", ".^", ".*"})
        tryOne(Words.named(Sign), A, &B);
    for (StringRef Sign : {".-", ".<<", ".bv_lshr"})
      tryOne(Words.named(Sign), A, &B);
    if (Cost <= 3 && !Left.isNumber() && !Right.isNumber())
      for (StringRef Sign : {".bv_ashr", ".bv_udiv", ".bv_umin", ".bv_umax",
                             ".bv_smin", ".bv_smax"})
        tryOne(Words.named(Sign), A, &B);
  }

  Vocabulary &Words;
  const Symbol &Add = Words.named("+"), &Subtract = Words.named("-"),
               &Multiply = Words.named("*"), &Divide = Words.named("/"),
               &Modulo = Words.named("%");
  const Formula *Zero = Words.literal(0), *MinusOne = Words.literal(-1);
  std::vector<Point> Points;
  size_t SeedPoints = 0;
  unsigned Cost = 0;
  std::vector<Known> ByCost[MostCost + 1];
  std::vector<Datum> Column;
  std::unordered_set<uint64_t> Seen;
};

void enumerateValues(Vocabulary &Words, ArrayRef<Match> Seeds,
                     ArrayRef<Match> Probes) {
  Enumeration(Words, Seeds, Probes).run();
}

} // namespace lanefold
