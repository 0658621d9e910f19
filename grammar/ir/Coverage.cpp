#include "grammar/ir/Coverage.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// An element or a length that the cases settle.
struct Variable {
  bool IsLength;
  unsigned Id;
  /// A term that has it, named if any is; or null.
  const Term *Typed = nullptr;

  unsigned size(const Typing &Case) const {
    return IsLength ? Case.Lengths[Id]
                    : Case.Elements[Id].value_or(Scalar{}).Bits;
  }
  std::set<unsigned> sizes(ArrayRef<Typing> Cases) const {
    std::set<unsigned> All;
    for (const Typing &Case : Cases)
      All.insert(size(Case));
    return All;
  }
  bool isNamed() const {
    return Typed && Typed->InPattern && !Typed->Name.empty() &&
           Typed->Name != "_";
  }
};

} // namespace

static SmallVector<Variable> settled(const Transform &In, const Typing &Case) {
  SmallVector<Variable> All;
  for (unsigned Id = 0; Id < In.Elements.size(); ++Id)
    if (!In.Elements[Id].Known && Case.Elements[Id])
      All.push_back({false, Id});
  for (unsigned Id = 0; Id < In.Shapes.size(); ++Id)
    if (!In.Shapes[Id].Known && Case.Lengths[Id])
      All.push_back({true, Id});
  for (Variable &Open : All)
    for (const std::unique_ptr<Term> &Part : In.Terms)
      if ((Open.IsLength ? Part->Ty.Shape : Part->Ty.Element) == Open.Id &&
          !Open.isNamed() &&
          (!Open.Typed || Variable{{}, {}, Part.get()}.isNamed()))
        Open.Typed = Part.get();
  return All;
}

static std::string alternatives(ArrayRef<std::string> Options) {
  return Options.size() == 1
             ? Options[0]
             : join(Options.drop_back(), ", ") + " or " + Options.back();
}

/// Such as "1 to 64 or 128".
static std::string ranges(const std::set<unsigned> &Numbers) {
  SmallVector<std::string> Parts;
  for (auto First = Numbers.begin(); First != Numbers.end();) {
    unsigned Last = *First;
    while (Numbers.contains(Last + 1))
      ++Last;
    if (Last < *First + 2)
      Last = *First;
    Parts.push_back(utostr(*First) +
                    (Last > *First ? " to " + utostr(Last) : ""));
    First = Numbers.upper_bound(Last);
  }
  return alternatives(Parts);
}

static std::string nameOf(const Variable &Open) {
  if (!Open.Typed)
    return "a constant";
  if (Open.isNamed())
    return Open.Typed->Name.str();
  return Open.Typed->Op ? (Open.Typed->Op->Name + "(...)").str()
                        : Open.Typed->Where.str();
}

static std::string formats(unsigned Element, ArrayRef<Typing> Cases) {
  SmallVector<std::string> Names;
  for (const Typing &Case : Cases)
    if (std::string Name = Case.Elements[Element].value_or(Scalar{}).name();
        !is_contained(Names, Name))
      Names.push_back(Name);
  return alternatives(Names);
}

SmallVector<std::string> describeTypes(const Transform &Typed,
                                       ArrayRef<Typing> Cases) {
  return map_to_vector(settled(Typed, Cases[0]), [&](const Variable &Open) {
    std::string Name = nameOf(Open), Sizes = ranges(Open.sizes(Cases));
    const char *Plural = Sizes == "1" ? "" : "s";
    if (Open.IsLength)
      return Name + " with " + Sizes + " lane" + Plural;
    if (Typed.Elements[Open.Id].Kinds == FloatKind)
      return "lanes of " + Name + " that are " + formats(Open.Id, Cases);
    return "lanes of " + Name + " with " + Sizes + " bit" + Plural;
  });
}

/// How a guard reads the variable; or empty.
static std::string spell(const Transform &In, const Variable &Open) {
  StringRef Own =
      Open.IsLength ? In.Shapes[Open.Id].Name : In.Elements[Open.Id].Name;
  if (Open.isNamed())
    return ((Open.IsLength ? "len(" : "bits(") + Open.Typed->Name + ")").str();
  // An operation's variables lend their names too, but cannot be said.
  if (Own.empty() || Own == "_" || Own.begin() < In.Where.begin() ||
      Own.end() > In.Where.end())
    return "";
  return Open.IsLength ? Own.str() : ("bits(" + Own + ")").str();
}

static std::string isAmong(const std::string &Size,
                           const std::set<unsigned> &Allowed,
                           const std::set<unsigned> &Denied) {
  SmallVector<std::string> Tests;
  auto Rest = Allowed.lower_bound(*Denied.begin());
  if (std::distance(Allowed.begin(), Rest) > 1)
    Tests.push_back(Size + " <= " + utostr(*std::prev(Rest)));
  else
    Rest = Allowed.begin();
  for (unsigned Value : make_range(Rest, Allowed.end()))
    Tests.push_back(Size + " == " + utostr(Value));
  return join(Tests, " or ");
}

std::string guardKeeping(const Transform &Typed, ArrayRef<Typing> Kept,
                         ArrayRef<Typing> Dropped) {
  // A case is kept if one of its sizes is in no case that is dropped.
  SmallVector<std::string> Tests, FirstCase;
  std::vector<Typing> Left = Kept;
  SmallVector<Variable> Variables = settled(Typed, Kept[0]);
  for (const Variable &Open : Variables) {
    std::string Size = spell(Typed, Open);
    if (Size.empty())
      continue;
    FirstCase.push_back(Size + " == " + utostr(Open.size(Kept[0])));
    std::set<unsigned> Allowed = Open.sizes(Left), Denied = Open.sizes(Dropped);
    std::erase_if(Allowed,
                  [&](unsigned Size) { return Denied.contains(Size); });
    if (!Allowed.empty())
      Tests.push_back(isAmong(Size, Allowed, Denied));
    erase_if(Left, [&](const Typing &Case) {
      return Allowed.contains(Open.size(Case));
    });
  }
  if (!Tests.empty())
    return join(Tests, " or ");
  auto LooksLikeFirst = [&](const Typing &Case) {
    return all_of(Variables, [&](const Variable &Open) {
      return spell(Typed, Open).empty() ||
             Open.size(Case) == Open.size(Kept[0]);
    });
  };
  return any_of(Dropped, LooksLikeFirst) ? "" : join(FirstCase, " and ");
}

} // namespace lanefold
