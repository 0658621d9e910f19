#include "verify/generalize/Cover.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

#include <cmath>

using namespace llvm;

namespace lanefold {

void SampleSet::set(Label Kind, size_t Position, bool Included) {
  auto &Words = Bits[static_cast<size_t>(Kind)];
  Words.resize(std::max(Words.size(), Position / 64 + 1));
  Words[Position / 64] |= uint64_t{Included} << Position % 64;
}

void SampleSet::operator&=(const SampleSet &Other) {
  for (auto [Words, Others] : zip(Bits, Other.Bits))
    for (auto [Word, With] : zip(Words, Others))
      Word &= With;
}

size_t SampleSet::countAmong(const SampleSet &Other, Label Kind) const {
  size_t Count = 0, Which = static_cast<size_t>(Kind);
  const uint64_t *With = Other.Bits[Which].data();
  for (uint64_t Word : Bits[Which])
    Count += popcount(Word & *With++);
  return Count;
}

namespace {

struct Partial {
  SmallVector<unsigned> Chosen;
  SampleSet Kept;
  unsigned Cost = 0;
};

class CoverSearch {
public:
  CoverSearch(ArrayRef<CoverOption> Options, const SampleSet &All,
              Preferences Taste)
      : Options(Options), All(All), Taste(Taste) {
    DenseMap<size_t, unsigned> Cheapest;
    for (auto [Number, Option] : enumerate(Options)) {
      if (Option.Kept.count(Label::Wrong) == All.count(Label::Wrong))
        continue;
      const auto &[Right, Slight, Wrong] = Option.Kept.Bits;
      size_t Hash =
          hash_combine(ArrayRef(Right), ArrayRef(Slight), ArrayRef(Wrong));
      auto [Entry, IsNew] = Cheapest.try_emplace(Hash >> 1, Distinct.size());
      if (IsNew)
        Distinct.push_back(Number);
      else if (Option.Cost < Options[Distinct[Entry->second]].Cost)
        Distinct[Entry->second] = Number;
    }
  }

  std::optional<SmallVector<unsigned>> run(ArrayRef<unsigned> Previous) {
    constexpr double Patient = 0.12, Greedy = 0.6;
    complete(of(Previous), Patient, 1);
    for (double Haste : {Patient, Greedy})
      complete(of({}), Haste, 3);
    // Two clauses may stand where one would do.
    for (double Before = -HUGE_VAL; Best && score(*Best) > Before;) {
      Before = score(*Best);
      SmallVector<unsigned> Old = Best->Chosen;
      for (size_t First = 0; First < Old.size(); ++First)
        for (size_t Second = First; Second < Old.size(); ++Second) {
          SmallVector<unsigned> Rest = Old;
          erase(Rest, Old[First]);
          erase(Rest, Old[Second]);
          complete(of(Rest), Patient, 1);
        }
    }
    return Best ? std::optional(Best->Chosen) : std::nullopt;
  }

private:
  Partial of(ArrayRef<unsigned> Chosen) const {
    Partial New{to_vector(Chosen), All};
    for (unsigned Number : Chosen) {
      New.Kept &= Options[Number].Kept;
      New.Cost += Options[Number].Cost;
    }
    return New;
  }

  double weight(const SampleSet &One, const SampleSet &Other) const {
    return One.countAmong(Other, Label::Right) +
           Taste.SlightWeight * One.countAmong(Other, Label::Slight);
  }
  double score(double Weight, unsigned Cost) const {
    return std::log(Weight) - Taste.Brevity * Cost;
  }
  double score(const Partial &Done) const {
    return score(weight(Done.Kept, All), Done.Cost);
  }

  void finish(Partial Done) {
    for (size_t Position = Done.Chosen.size(); Position-- > 0;) {
      SmallVector<unsigned> Rest = Done.Chosen;
      Rest.erase(Rest.begin() + Position);
      if (Partial Shorter = of(Rest); !Shorter.Kept.count(Label::Wrong))
        Done = Shorter;
    }
    if (weight(Done.Kept, All) > 0 && (!Best || score(Done) > score(*Best)))
      Best = std::move(Done);
  }

  /// A beam search. Haste is how much it minds the wrong samples that are left.
  void complete(Partial Start, double Haste, size_t Width) {
    constexpr size_t MostClauses = 10;
    if (!Start.Kept.count(Label::Wrong))
      return finish(std::move(Start));
    for (std::vector<Partial> Beam{std::move(Start)}; !Beam.empty();) {
      std::vector<std::tuple<double, const Partial *, unsigned>> Steps;
      double Floor = Best ? score(*Best) - 0.05 : -HUGE_VAL;
      for (const Partial &From : Beam) {
        size_t Before = From.Kept.count(Label::Wrong);
        std::pair Ending(Floor, -1);
        for (unsigned Number : Distinct) {
          const CoverOption &Option = Options[Number];
          size_t Left = From.Kept.countAmong(Option.Kept, Label::Wrong);
          if (Left == Before)
            continue;
          double Score =
              score(weight(From.Kept, Option.Kept), From.Cost + Option.Cost);
          if (!Left && Score > Ending.first)
            Ending = {Score, Number};
          if (Left && Score > Floor && From.Chosen.size() < MostClauses)
            Steps.emplace_back(Haste * std::log(Left) - Score, &From, Number);
        }
        if (Ending.second >= 0)
          finish(with(From, Ending.second));
      }
      size_t Count = std::min(Width, Steps.size());
      std::partial_sort(Steps.begin(), Steps.begin() + Count, Steps.end());
      std::vector<Partial> Next;
      for (auto [Rank, From, Number] : ArrayRef(Steps).take_front(Count))
        Next.push_back(with(*From, Number));
      Beam = std::move(Next);
    }
  }

  Partial with(const Partial &From, unsigned Number) const {
    SmallVector<unsigned> Chosen = From.Chosen;
    Chosen.push_back(Number);
    return of(Chosen);
  }

  ArrayRef<CoverOption> Options;
  const SampleSet &All;
  Preferences Taste;
  /// The cheapest of each kind of option that rejects something.
  std::vector<unsigned> Distinct;
  std::optional<Partial> Best;
};

} // namespace

std::optional<SmallVector<unsigned>> chooseCover(ArrayRef<CoverOption> Options,
                                                 const SampleSet &All,
                                                 Preferences Taste,
                                                 ArrayRef<unsigned> Previous) {
  return CoverSearch(Options, All, Taste).run(Previous);
}

} // namespace lanefold
