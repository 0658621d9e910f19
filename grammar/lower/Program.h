// A set of rule files, with their imports and the shipped operations, in IR.

#ifndef LANEFOLD_GRAMMAR_LOWER_PROGRAM_H
#define LANEFOLD_GRAMMAR_LOWER_PROGRAM_H

#include "grammar/ir/IR.h"
#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Sources.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace lanefold {

struct RuleDeclaration {
  const Syntax *Tree;
  const SourceFile *File;
  /// One for each choice of `for` variables and of overloads.
  std::vector<std::unique_ptr<Rule>> Instances;
};

/// Not thread-safe, since shipped operations are lowered on first use. The
/// rules and operations that it returns never change.
class Program {
public:
  /// Reports to Errors, which must outlive the program.
  Program(Sources Files, Diagnostics &Errors);

  const Sources &sources() const { return Files; }
  llvm::ArrayRef<RuleDeclaration> rules() const { return Rules; }

  /// The overloads of Name; none if there is no such operation.
  llvm::SmallVector<const Operation *, 2> operationsNamed(llvm::StringRef Name);
  /// Those with a binding to this opcode or callee, the one that wins first.
  /// Those that speak of addresses mean something only in a rule.
  std::vector<const Operation *> operationsFor(llvm::StringRef Spelling,
                                               bool WithMemory = false);
  std::vector<const Operation *> allOperations();
  /// Those declared or extended by the files given and their imports.
  std::vector<const Operation *> ownOperations();
  bool isOperation(llvm::StringRef Name) const { return ByName.contains(Name); }
  /// The operations in a Set, with classes expanded.
  std::vector<llvm::StringRef> members(const Syntax &Set) const;

  /// The function that Name means in From, and the file that declares it.
  std::pair<const Syntax *, const SourceFile *>
  findFunction(llvm::StringRef Name, const SourceFile &From) const;
  /// The declaration of the operation that Name means in From, and its file.
  std::pair<const Syntax *, const SourceFile *>
  findOperation(llvm::StringRef Name, const SourceFile &From) const;
  /// Every operation and function that From can call.
  std::vector<llvm::StringRef> callableNames(const SourceFile &From) const;

  /// Counts the parts made in lowering one body against limits::ProgramNodes.
  void spend(size_t Parts, llvm::StringRef At);
  bool isSpent() const;

private:
  struct OperationDeclaration {
    const Syntax *Tree;
    const SourceFile *File;
    unsigned Id;
    llvm::SmallVector<const Syntax *, 0> Extensions;
    std::unique_ptr<Operation> Lowered;
    bool Failed = false;
  };

  static bool canBeHidden(llvm::ArrayRef<OperationDeclaration *> Overloads);
  bool canBeHidden(const Syntax &Class) const;
  /// Whether Tree calls an operation whose name the program has taken.
  bool callsHidden(const Syntax &Tree, bool InStep = false) const;
  void declare(const Syntax &Tree, const SourceFile &File);
  void extend(const Syntax &Tree);
  /// Lists the rules of File, each at the end or in place of the one that it
  /// replaces. A rule that is left out leaves a place with no Tree.
  void chooseRules(const SourceFile &File);
  /// Returns the first place that this vacates.
  std::optional<size_t> leaveOut(llvm::StringRef Name,
                                 const SourceFile &Imported);
  void addMembers(const Syntax &Set, std::vector<llvm::StringRef> &Members,
                  std::vector<const Syntax *> &Open) const;
  const Operation *lowered(OperationDeclaration &Declared);
  std::vector<const Operation *>
  lowered(llvm::function_ref<bool(const OperationDeclaration &)> Wanted);
  void attempt(llvm::function_ref<void()> Work);

  Sources Files;
  Diagnostics &Errors;
  std::deque<OperationDeclaration> Operations;
  llvm::StringMap<llvm::SmallVector<OperationDeclaration *, 1>> ByName;
  llvm::StringMap<const Syntax *> Classes;
  /// Shipped operations whose names mean something else in this program.
  llvm::StringMap<const OperationDeclaration *> Hidden;
  llvm::DenseSet<const Syntax *> ShippedClasses;
  llvm::DenseMap<const SourceFile *, llvm::StringMap<const Syntax *>> Functions;
  std::vector<RuleDeclaration> Rules;
  size_t Spent = 0;
};

} // namespace lanefold

#endif
