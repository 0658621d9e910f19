#include "gen/Patterns.h"

#include "grammar/ir/Clone.h"
#include "grammar/ir/Fingerprint.h"

#include <set>

using namespace llvm;

namespace lanefold {

std::vector<Place> places(const Rule &Subject) {
  std::vector<Place> All;
  int Swaps = 0;
  auto Visit = [&](auto &Self, const Term &Here, int Parent,
                   unsigned Operand) -> void {
    bool Repeats =
        any_of(All, [&](const Place &Spot) { return Spot.Kind == &Here; });
    // All members of a class get a bit, so that they can share their code.
    bool MaySwap = !Repeats && Here.Operands.size() >= 2 &&
                   (Here.Op->Commutative || !Here.OpVariable.empty());
    auto Position = static_cast<int>(All.size());
    All.push_back({&Here, Parent, Operand, MaySwap ? Swaps++ : -1, Repeats});
    for (auto [Index, Below] : enumerate(Here.Operands))
      if (!Repeats)
        Self(Self, *Below, Position, Index);
  };
  const Term &Root = *Subject.Pattern;
  Visit(Visit, Root.Op->Kind == Operation::Phi ? *Root.Operands[0] : Root, -1,
        0);
  return All;
}

std::vector<unsigned> pathTo(ArrayRef<Place> All, size_t Position,
                             unsigned Swaps) {
  const Place &Here = All[Position];
  if (Here.Parent < 0)
    return {};
  std::vector<unsigned> Path = pathTo(All, Here.Parent, Swaps);
  int Swap = All[Here.Parent].Swap;
  Path.push_back(Here.Operand ^
                 (Swap >= 0 && Here.Operand < 2 && (Swaps >> Swap & 1)));
  return Path;
}

std::vector<unsigned> commutations(const Rule &Subject) {
  std::vector<Place> All = places(Subject);
  std::vector<unsigned> Orders{0};
  for (const Place &Spot : All)
    if (Spot.Swap >= 0 && Spot.Kind->Op->Commutative)
      for (size_t Earlier = 0, Count = Orders.size(); Earlier < Count;
           ++Earlier)
        Orders.push_back(Orders[Earlier] | 1U << Spot.Swap);
  if (Orders.size() == 1)
    return Orders;
  std::set<std::string> Seen;
  std::vector<unsigned> Distinct;
  for (unsigned Swaps : Orders) {
    SmallVector<const Term *> Swapped;
    for (const Place &Here : All)
      if (Here.Swap >= 0 && (Swaps >> Here.Swap & 1))
        Swapped.push_back(Here.Kind);
    if (Seen.insert(fingerprint(*cloneRule(Subject, Swapped))).second)
      Distinct.push_back(Swaps);
  }
  return Distinct;
}

} // namespace lanefold
