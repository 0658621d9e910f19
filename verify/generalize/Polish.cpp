#include "verify/generalize/Polish.h"

#include "verify/generalize/SortBy.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

bool Polisher::seemsRight(const Rule &Instance) {
  constexpr size_t MostTried = 60;
  Random Rng(0, "polish");
  Trial Runner(Instance, Rng);
  size_t Stride = 1 + Passing.size() / MostTried;
  size_t Live = 0;
  for (size_t Position = 0; Position < Passing.size(); Position += Stride) {
    Outcome Result = Runner.run(Passing[Position]);
    Outcome::Form Found = Result.Kind;
    Live += Result.LiveLanes == Result.Lanes ? Stride : 0;
    // The first is the example.
    if (Found == Outcome::Wrong || (!Position && Found == Outcome::Rejected))
      return false;
  }
  // An operation that the guard makes poison is right, but of no use.
  MostLive = std::max(MostLive, Live);
  return 3 * Live >= MostLive;
}

bool Polisher::isProved(const Draft &Written) const {
  std::chrono::milliseconds Likely(static_cast<int64_t>(2 * ProofMilliseconds));
  return Written
             .prove(TimeBudget(
                 std::min(std::max(Likely, Until.left() / 4), Until.left())))
             .Found.Kind == Verdict::Proved;
}

bool Polisher::adopt(const Wording &Next) {
  std::string Text = Outlined.write(Next);
  if (!hasTime() || Text == Proved->Text)
    return false;
  auto Written = std::make_unique<Draft>(Text, Scope);
  const Rule *Instance = Outlined.instanceIn(*Written);
  if (!Instance || !seemsRight(*Instance) || !isProved(*Written))
    return false;
  Current = Next;
  Proved = std::move(Written);
  return true;
}

/// The new operations get the flags that the old ones happen to have.
void Polisher::inheritFlags() {
  for (bool OnlySeen : {false, true}) {
    Wording Next = Current;
    for (const Term *New : Outlined.Result) {
      auto Sources =
          to_vector(make_filter_range(Outlined.Pattern, [&](const Term *Old) {
            return New->Flags && !Outlined.Shape.isInput(*Old) &&
                   (Old->Flags & New->Flags) == New->Flags;
          }));
      if (any_of(Sources, [&](const Term *Old) { return Old->Op == New->Op; }))
        erase_if(Sources, [&](const Term *Old) { return Old->Op != New->Op; });
      if (Sources.empty())
        continue;
      unsigned Unseen = OnlySeen ? New->Op->Flags & ~New->Flags : 0;
      SmallVector<StringRef> Names;
      for (const Term *Old : Sources) {
        Names.push_back(Outlined.nameOf(*Old));
        Next.Flags[Old] = "";
        Unseen &= Old->Op->Flags;
      }
      std::string &Text = Next.Flags[New] = "flags(" + join(Names, ", ") + ")";
      for (StringRef Name : flagNames(Unseen))
        Text += ", not " + Name.str();
    }
    if (adopt(Next))
      return;
  }
}

void Polisher::dropFlags() {
  for (const Term *Old : Outlined.Pattern) {
    if (Current.Flags.contains(Old) || Outlined.Shape.isInput(*Old) ||
        !Old->Flags)
      continue;
    unsigned Kept = Old->Flags;
    auto Keep = [&](unsigned Fewer) {
      Wording Next = Current;
      Next.Flags[Old] = join(flagNames(Fewer), ", ");
      Kept = Fewer != Kept && adopt(Next) ? Fewer : Kept;
    };
    Keep(0);
    for (unsigned Flag = 1; Flag <= Kept; Flag <<= 1)
      if (Kept != Flag)
        Keep(Kept & ~Flag);
  }
}

void Polisher::openOperands() {
  if (Outlined.Shape.Pattern->Op->Kind == Operation::Traced)
    return;
  Wording All = Current;
  SmallVector<std::pair<const Term *, std::string>> Changes;
  for (const Term *Old : Outlined.Pattern) {
    if (Old->Kind != Term::Lanes || Current.Operands.contains(Old))
      continue;
    std::string Name = Outlined.nameOf(*Old).str();
    auto Names = [&](StringRef Text) { return mentions(Text, Name); };
    bool IsUsed = !Name.empty() && any_of(*Current.Fillings, Names);
    // A rule that does not shorten the code may need the constant to end.
    if (Name.empty() || (none_of(Current.Guards, Names) &&
                         (!IsUsed || Outlined.Shape.growth() < 0)))
      All.Operands[Old] = Changes.emplace_back(Old, IsUsed ? Name : "_").second;
  }
  if (adopt(All) || Changes.size() < 2)
    return;
  for (auto &[Old, Text] : Changes) {
    Wording Next = Current;
    Next.Operands[Old] = Text;
    adopt(Next);
  }
}

static SmallVector<std::pair<StringRef, std::vector<StringRef>>>
classesIn(const Program &Scope) {
  SmallVector<std::pair<StringRef, std::vector<StringRef>>> Classes;
  for (const SourceFile &File : Scope.sources().all())
    for (const Syntax &Tree : File.Declarations)
      if (Tree.Kind == Syntax::Class)
        Classes.emplace_back(Tree.Text, Scope.members(Tree[0]));
  sortBy(Classes, [](const auto &Class) { return -std::ssize(Class.second); });
  return Classes;
}

/// With a class wherever all of its members are there.
std::string Polisher::setText(ArrayRef<StringRef> Members) const {
  auto Parts = to_vector(Members);
  bool HasClass = false;
  for (const auto &[Name, Inside] : classesIn(Scope.Rules)) {
    auto IsInside = [&Inside = Inside](StringRef Part) {
      return is_contained(Inside, Part);
    };
    if (Inside.size() < 2 ||
        static_cast<size_t>(count_if(Parts, IsInside)) < Inside.size())
      continue;
    *find_if(Parts, IsInside) = Name;
    erase_if(Parts, IsInside);
    HasClass = true;
  }
  return HasClass && Parts.size() == 1 ? Parts[0].str()
                                       : "{" + join(Parts, ", ") + "}";
}

bool Polisher::widen(const Operation &Op) {
  auto Classes = classesIn(Scope.Rules);
  const auto *Largest = find_if(Classes, [&](const auto &Class) {
    return is_contained(Class.second, Op.Name);
  });
  if (Largest == Classes.end())
    return false;
  Wording Next = Current;
  Next.Replaced = &Op;
  SmallVector<StringRef> Members;
  for (StringRef Name : Largest->second) {
    if (Name != Op.Name) {
      if (!hasTime())
        continue;
      Next.Set = ("{" + Name + "}").str();
      Draft Member(Outlined.write(Next), Scope);
      if (!Member || !seemsRight(*Member.Instances[0]) || !isProved(Member))
        continue;
    }
    Members.push_back(Name);
  }
  Next.Set = setText(Members);
  // Each of its instances is one that has just been proved.
  auto Written = std::make_unique<Draft>(Outlined.write(Next), Scope);
  if (Members.size() < 2 || !*Written)
    return false;
  Current = Next;
  Proved = std::move(Written);
  return true;
}

void Polisher::widenToClass() {
  seemsRight(*Outlined.instanceIn(*Proved));
  SetVector<const Operation *> Ops;
  for (bool OnBothSides : {true, false})
    for (const Term *Old : reverse(Outlined.Pattern))
      if (Old->Op && !Outlined.Shape.isInput(*Old) &&
          OnBothSides == any_of(Outlined.Result, [&](const Term *New) {
            return New->Op == Old->Op;
          }))
        Ops.insert(Old->Op);
  for (const Operation *Op : Ops)
    if (widen(*Op))
      return;
}

} // namespace lanefold
