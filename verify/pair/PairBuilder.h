// Makes the terms of a pair from LLVM's types, constants and instructions.

#ifndef LANEFOLD_VERIFY_PAIR_PAIRBUILDER_H
#define LANEFOLD_VERIFY_PAIR_PAIRBUILDER_H

#include "grammar/ir/Builder.h"
#include "grammar/lower/Program.h"

#include "llvm/IR/Instruction.h"
#include "llvm/Support/TypeSize.h"
#include "llvm/Support/raw_ostream.h"

namespace lanefold {

template <typename Printable> std::string inQuotes(const Printable &Thing) {
  std::string Text;
  llvm::raw_string_ostream(Text) << Thing;
  return "'" + llvm::StringRef(Text).trim().str() + "'";
}

/// Throws InputError.
[[noreturn]] void unsupported(const llvm::Twine &What);

class PairBuilder {
public:
  using OperandReader = llvm::function_ref<const Term &(const llvm::Value &)>;

  /// A pointer has ExtraPointerBits more than its address.
  PairBuilder(Program &Scope, const llvm::DataLayout &Layout,
              unsigned ExtraPointerBits = 0);

  ConcretePair &pair() { return *Pair; }
  std::unique_ptr<ConcretePair> take() { return std::move(Pair); }
  /// For each shape, its lanes for each unit of vscale; 0 if it is fixed.
  llvm::ArrayRef<unsigned> scales() const { return Scales; }

  unsigned shape(llvm::ElementCount Lanes);
  unsigned element(Scalar Lane);
  /// An error names Shown, which has or holds this type.
  Type type(const llvm::Type &Ty, const llvm::Value &Shown);
  Type type(const llvm::Value &Typed) { return type(*Typed.getType(), Typed); }

  Term &newTerm(Term::Form Kind, const llvm::Value &From);
  void promise(const Term &Input, Fact Known,
               std::optional<int64_t> Bound = {});
  /// Null unless each lane is a number, null, poison or undef.
  Term *literal(const llvm::Value &From);
  /// Form is Poison, Undef, or BitsLiteral for Bits.
  Term &splat(Type Ty, Expr::Form Form, llvm::APInt Bits = llvm::APInt());

  /// I as an operation with these Flags, or null if none is so spelled.
  Term *apply(const llvm::Instruction &I, unsigned Flags, OperandReader Read,
              bool WithMemory = false);
  /// Null unless Applied has an index that is written in units of vscale.
  const Term *scaledOffset(const Term &Applied) const;
  /// An instruction that the functions do not have.
  Term &apply(unsigned Opcode, unsigned Predicate,
              llvm::ArrayRef<const Term *> Operands, Type Result,
              unsigned Flags = 0);

  /// The shipped operation with this name.
  Term &apply(llvm::StringRef Name, llvm::ArrayRef<const Term *> Operands,
              Type Result, unsigned Flags = 0);

private:
  Term &applyFirst(llvm::ArrayRef<const Operation *> Ops, llvm::StringRef Name,
                   llvm::ArrayRef<const Term *> Operands, Type Result,
                   unsigned Flags);
  bool fits(Term &Applied, const Operation &Op, llvm::ArrayRef<Type> Given);
  Term &complete(Term &New, const Operation &Op, const Term &Bound,
                 unsigned Flags);
  const Expr *literalLane(const llvm::Constant *Lane, unsigned Element);

  Program &Scope;
  const llvm::DataLayout &Layout;
  unsigned ExtraPointerBits;
  std::unique_ptr<ConcretePair> Pair = std::make_unique<ConcretePair>();
  BodyBuilder Make{*Pair, {}};
  std::vector<unsigned> Scales;
};

} // namespace lanefold

#endif
