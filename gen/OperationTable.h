// The table from which the runtime recognizes, builds and traces operations.

#ifndef LANEFOLD_GEN_OPERATIONTABLE_H
#define LANEFOLD_GEN_OPERATIONTABLE_H

#include "grammar/analysis/Derive.h"

#include "llvm/ADT/DenseMap.h"

namespace lanefold {

class OperationTable {
public:
  explicit OperationTable(llvm::ArrayRef<Derived> Ops);

  /// The position in the table, counted from 1.
  unsigned code(const Operation *Op) const { return Codes.lookup(Op); }
  /// The enumerator for a code.
  const std::string &name(unsigned Code) const { return Names[Code]; }
  /// Of the first operation that is this builtin, or "0".
  std::string builtin(Operation::Builtin Which) const;
  /// The same for the first operation that is this instruction.
  std::string spelled(unsigned Opcode, size_t Operands) const;

  /// The enumerators, and a declaration of `Operations`.
  std::string declare() const;
  /// Defines `Operations`, after those.
  std::string write() const;

private:
  llvm::ArrayRef<Derived> Ops;
  llvm::DenseMap<const Operation *, unsigned> Codes;
  std::vector<std::string> Names;
};

} // namespace lanefold

#endif
