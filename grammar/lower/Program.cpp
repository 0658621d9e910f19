#include "grammar/lower/Program.h"

#include "grammar/ir/Memory.h"
#include "grammar/lower/FunctionChecks.h"
#include "grammar/lower/Lower.h"
#include "grammar/lower/Names.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefold {

Program::Program(Sources Loaded, Diagnostics &Errors)
    : Files(std::move(Loaded)), Errors(Errors) {
  auto ForEach = [&](auto Visit) {
    for (const SourceFile &File : Files.all())
      for (const Syntax &Tree : File.Declarations)
        if (Errors.errorCount() <= limits::Errors && !isSpent())
          attempt([&] { Visit(Tree, File); });
  };
  ForEach(
      [&](const Syntax &Tree, const SourceFile &File) { declare(Tree, File); });
  FunctionChecks Unexpanded(*this);
  ForEach([&](const Syntax &Tree, const SourceFile &File) {
    if (Tree.Kind == Syntax::Extension)
      extend(Tree);
    else if (Tree.Kind == Syntax::Function)
      Unexpanded.check(Tree, File);
    else if (Tree.Kind == Syntax::Class && File.Own)
      members(Tree[0]);
  });
  ownOperations();

  for (const SourceFile &File : Files.all())
    chooseRules(File);
  DenseMap<const SourceFile *, StringSet<>> RuleNames;
  for (RuleDeclaration &Declared : Rules)
    if (Declared.Tree && Errors.errorCount() <= limits::Errors && !isSpent() &&
        (Hidden.empty() || !Declared.File->IsShippedRules ||
         !callsHidden(*Declared.Tree)))
      attempt([&] {
        StringRef Name = Declared.Tree->Text;
        if (!RuleNames[Declared.File].insert(Name).second)
          fail(Name, "this file already has a rule named '" + Name + "'");
        Declared.Instances =
            lowerRule(*Declared.Tree, *Declared.File, *this, Errors);
      });
  erase_if(Rules, [](const RuleDeclaration &Declared) {
    return Declared.Instances.empty();
  });
}

void Program::chooseRules(const SourceFile &File) {
  StringMap<size_t> Vacated;
  for (auto [Import, Imported] : File.Imports)
    for (const Syntax &LeftOut : Import->Children)
      for (const Syntax &Name : LeftOut.Children)
        if (std::optional<size_t> Place = leaveOut(Name.Text, *Imported))
          Vacated.try_emplace(Name.Text, *Place);

  for (const Syntax &Tree : File.Declarations) {
    if (Tree.Kind != Syntax::Rule)
      continue;
    RuleDeclaration &Place = Vacated.contains(Tree.Text)
                                 ? Rules[Vacated[Tree.Text]]
                                 : Rules.emplace_back();
    Place = {&Tree, &File, {}};
    Vacated.erase(Tree.Text);
  }
}

std::optional<size_t> Program::leaveOut(StringRef Name,
                                        const SourceFile &Imported) {
  auto Known = map_to_vector(rulesSeenFrom(Imported),
                             [](const Syntax *Tree) { return Tree->Text; });
  if (!is_contained(Known, Name))
    Errors.error(Name, "this import has no rule named '" + Name + "'" +
                           suggestion(Name, Known));
  std::optional<size_t> First;
  for (auto [Place, Declared] : enumerate(Rules))
    if (Declared.Tree && Declared.Tree->Text == Name &&
        is_contained(Imported.Visible, Declared.File)) {
      Declared.Tree = nullptr;
      First = First.value_or(Place);
    }
  return First;
}

void Program::attempt(function_ref<void()> Work) {
  try {
    Work();
  } catch (const InputError &Error) {
    // An empty message follows from an error that was already reported.
    if (Error.Message.empty() ||
        any_of(Errors.all(), [&](const Diagnostic &Old) {
          return Old.Kind == Diagnostic::Error &&
                 Old.Where.data() == Error.Where.data() &&
                 Old.Where.size() == Error.Where.size();
        }))
      return;
    Errors.error(Error.Where, Error.Message);
    if (!Error.Call.empty() && Errors.errorCount() <= limits::Errors)
      Errors.report({Diagnostic::Note, Error.Call, "in this call", ""});
  }
}

bool Program::isSpent() const { return Spent > limits::ProgramNodes; }

void Program::spend(size_t Parts, StringRef At) {
  if (isSpent())
    return;
  Spent += Parts;
  if (isSpent())
    Errors.error(At, "with this, the input expands to more than " +
                         Twine(limits::ProgramNodes) + " parts in all");
}

/// So that a release can add intrinsics whose names a file has already taken.
bool Program::canBeHidden(ArrayRef<OperationDeclaration *> Overloads) {
  return all_of(Overloads, [](const OperationDeclaration *Declared) {
    return !Declared->File->Own &&
           none_of(Declared->Tree->Children, [](const Syntax &Part) {
             return Part.Kind == Syntax::Binding && Part.Text != "intrinsic" &&
                    !is_contained({"load", "store", "getelementptr"},
                                  Part[0].Text);
           });
  });
}

bool Program::canBeHidden(const Syntax &Class) const {
  return ShippedClasses.contains(&Class) &&
         all_of(members(Class),
                [&](StringRef Name) { return canBeHidden(ByName.at(Name)); });
}

bool Program::callsHidden(const Syntax &Tree, bool InStep) const {
  // A class just loses the member, unless it must keep in step with another.
  InStep |= Tree.Kind == Syntax::Header && Tree.Children.size() > 2;
  auto IsHidden = [&](const Syntax &Name) {
    const Syntax *Class = InStep ? Classes.lookup(Name.Text) : nullptr;
    return Hidden.contains(Name.Text) || (Class && callsHidden(*Class, true));
  };
  return (Tree.Kind == Syntax::Call && Hidden.contains(calleeName(Tree))) ||
         (Tree.Kind == Syntax::Set && any_of(Tree.Children, IsHidden)) ||
         any_of(Tree.Children,
                [&](const Syntax &Part) { return callsHidden(Part, InStep); });
}

void Program::declare(const Syntax &Tree, const SourceFile &File) {
  StringRef Name = Tree.Text;
  auto Earlier = ByName.find(Name);
  bool IsOwnOperation =
      Earlier != ByName.end() && Earlier->second[0]->File == &File;
  if ((Tree.Kind == Syntax::Function && IsOwnOperation) ||
      (Tree.Kind == Syntax::Operation && Functions[&File].contains(Name)))
    fail(Name, "'" + Name + "' cannot be both an operation and a function");
  if (Tree.Kind == Syntax::Operation && isReservedCallee(Name))
    fail(Name, "'" + Name + "' is built in, and cannot name an operation");
  if (Tree.Kind == Syntax::Function) {
    if (!Functions[&File].try_emplace(Name, &Tree).second)
      fail(Name, "this file already has a function named '" + Name + "'");
    return;
  }
  if (Tree.Kind != Syntax::Class && Tree.Kind != Syntax::Operation)
    return;
  if (Earlier != ByName.end() && File.Own && canBeHidden(Earlier->second)) {
    for (OperationDeclaration *Shipped : Earlier->second)
      Shipped->Failed = true;
    Hidden[Name] = Earlier->second[0];
    ByName.erase(Earlier);
    Earlier = ByName.end();
  }
  if (Classes.contains(Name) && File.Own && canBeHidden(*Classes[Name])) {
    Hidden[Name] = nullptr;
    Classes.erase(Name);
  }
  if (Classes.contains(Name))
    fail(Name, "'" + Name + "' is already a class");
  if (Earlier != ByName.end() &&
      (Tree.Kind == Syntax::Class || !IsOwnOperation))
    fail(Name, "'" + Name + "' is already an operation, in " +
                   Earlier->second[0]->File->Path + "; 'extend " + Name +
                   "' gives it another intrinsic");
  if (Tree.Kind == Syntax::Class) {
    Classes[Name] = &Tree[0];
    if (!File.Own || File.IsShippedRules)
      ShippedClasses.insert(&Tree[0]);
    return;
  }
  auto Id = static_cast<unsigned>(Operations.size());
  Operations.push_back({&Tree, &File, Id, {}, nullptr});
  ByName[Name].push_back(&Operations.back());
}

void Program::extend(const Syntax &Tree) {
  auto Found = ByName.find(Tree.Text);
  if (Found == ByName.end())
    fail(Tree.Text, "no operation is named '" + Tree.Text + "'" +
                        suggestion(Tree.Text, to_vector(ByName.keys())));
  Found->second[0]->Extensions.push_back(&Tree);
}

const Operation *Program::lowered(OperationDeclaration &Declared) {
  if (!Declared.Lowered && !Declared.Failed) {
    Declared.Failed = true;
    attempt([&] {
      Declared.Lowered = lowerOperation(*Declared.Tree, Declared.Extensions,
                                        *Declared.File, *this);
      Declared.Lowered->Id = Declared.Id;
      Declared.Failed = false;
    });
  }
  return Declared.Lowered.get();
}

std::vector<const Operation *>
Program::lowered(function_ref<bool(const OperationDeclaration &)> Wanted) {
  std::vector<const Operation *> Result;
  for (OperationDeclaration &Declared : Operations)
    if (const Operation *Op = Wanted(Declared) ? lowered(Declared) : nullptr)
      Result.push_back(Op);
  return Result;
}

std::vector<const Operation *> Program::allOperations() {
  return lowered([](const OperationDeclaration &) { return true; });
}

std::vector<const Operation *> Program::operationsFor(StringRef Spelling,
                                                      bool WithMemory) {
  auto Spells = [&](const Syntax *Tree) {
    return any_of(Tree->Children, [&](const Syntax &Part) {
      return Part.Kind == Syntax::Binding &&
             (Part[0].Text == Spelling ||
              Part[0].Text.split(' ').first == Spelling);
    });
  };
  auto All = lowered([&](const OperationDeclaration &Declared) {
    return Spells(Declared.Tree) || any_of(Declared.Extensions, Spells);
  });
  if (!WithMemory)
    erase_if(All, [](const Operation *Op) { return usesMemory(*Op); });
  if (Spelling.starts_with("llvm."))
    std::ranges::reverse(All);
  return All;
}

std::vector<const Operation *> Program::ownOperations() {
  return lowered([](const OperationDeclaration &Declared) {
    return Declared.File->Own || !Declared.Extensions.empty();
  });
}

SmallVector<const Operation *, 2> Program::operationsNamed(StringRef Name) {
  SmallVector<const Operation *, 2> Overloads;
  for (OperationDeclaration *Declared : ByName.lookup(Name))
    if (const Operation *Op = lowered(*Declared))
      Overloads.push_back(Op);
  return Overloads;
}

void Program::addMembers(const Syntax &Set, std::vector<StringRef> &Members,
                         std::vector<const Syntax *> &Open) const {
  for (const Syntax &Member : Set.Children) {
    StringRef Name = Member.Text;
    if (Members.size() > limits::RuleInstances)
      fail(Name,
           "class has more than " + Twine(limits::RuleInstances) + " members");
    if (Hidden.contains(Name) && ShippedClasses.contains(&Set))
      continue;
    if (isOperation(Name)) {
      if (!is_contained(Members, Name))
        Members.push_back(Name);
      continue;
    }
    const Syntax *Class = Classes.lookup(Name);
    if (!Class) {
      SmallVector<StringRef> Known(ByName.keys());
      append_range(Known, Classes.keys());
      fail(Name, "no operation or class is named '" + Name + "'" +
                     suggestion(Name, Known));
    }
    // A class that was expanded in full has its name among the members.
    if (is_contained(Members, Name))
      continue;
    if (is_contained(Open, Class))
      fail(Name, "class '" + Name + "' contains itself");
    if (Open.size() > limits::Nesting)
      fail(Name, "classes are nested more than " + Twine(limits::Nesting) +
                     " levels deep");
    Open.push_back(Class);
    addMembers(*Class, Members, Open);
    Open.pop_back();
    Members.push_back(Name);
  }
}

std::vector<StringRef> Program::members(const Syntax &Set) const {
  std::vector<StringRef> Members;
  std::vector<const Syntax *> Open;
  addMembers(Set, Members, Open);
  erase_if(Members, [&](StringRef Name) { return !isOperation(Name); });
  return Members;
}

std::pair<const Syntax *, const SourceFile *>
Program::findFunction(StringRef Name, const SourceFile &From) const {
  auto Op = ByName.find(Name);
  for (const SourceFile *File : From.Visible) {
    // An operation hides the functions of files that are further away, and
    // one of the program's own hides the shipped ones.
    if (Op != ByName.end() &&
        (Op->second[0]->File == File ||
         (Op->second[0]->File->Own && From.Own && !File->Own)))
      break;
    if (auto Declared = Functions.find(File); Declared != Functions.end())
      if (const Syntax *Found = Declared->second.lookup(Name))
        return {Found, File};
  }
  return {};
}

std::pair<const Syntax *, const SourceFile *>
Program::findOperation(StringRef Name, const SourceFile &From) const {
  const OperationDeclaration *Found = From.Own ? nullptr : Hidden.lookup(Name);
  if (auto Named = ByName.find(Name); !Found && Named != ByName.end())
    Found = Named->second[0];
  if (!Found)
    return {};
  return {Found->Tree, Found->File};
}

std::vector<StringRef> Program::callableNames(const SourceFile &From) const {
  std::vector<StringRef> Names(ByName.keys().begin(), ByName.keys().end());
  for (const SourceFile *File : From.Visible)
    if (auto Declared = Functions.find(File); Declared != Functions.end())
      append_range(Names, Declared->second.keys());
  return Names;
}

} // namespace lanefold
