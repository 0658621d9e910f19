// One instance of a `rule` declaration to IR.

#ifndef LANEFOLD_GRAMMAR_LOWER_RULELOWERING_H
#define LANEFOLD_GRAMMAR_LOWER_RULELOWERING_H

#include "grammar/ir/Combinations.h"
#include "grammar/lower/ExprLowering.h"

namespace lanefold {

class RuleLowering : public ExprLowering {
public:
  /// Built has its Choices already. Overloads picks among operations that
  /// share a name.
  RuleLowering(Rule &Built, const SourceFile &File, Program &Scope,
               Combinations &Overloads)
      : ExprLowering(Built, File, Scope), Built(Built), Overloads(Overloads) {}

  /// Throws InputError.
  void run(const Syntax &Tree);
  void warnOfUnusedNames(Diagnostics &Warnings) const;

private:
  void root(const Syntax &Tree, const Syntax *Demand);
  const Term &result(const Syntax &Tree);
  void step(const Syntax &Tree);
  void guard(const Expr &Condition);
  const Expr &fact(const Syntax &Call, Fact Which);
  Meaning builtinName(const Syntax &Name) override;
  bool hidesFunction(llvm::StringRef Name) const override {
    return chosen(Name);
  }
  Meaning builtinCall(const Syntax &Call) override;
  void checkReadable(const Term &Value, llvm::StringRef At) override;
  void checkCallable(const PrimitiveInfo &Function,
                     llvm::StringRef At) override;
  void define(Step Definition) override;

  /// Here and below, What names the place of the term in a type error.
  Term &pattern(const Syntax &Tree, Type Wanted, bool IsIndex,
                const llvm::Twine &What);
  Term &literal(const Syntax &Tree, Type Wanted, bool IsIndex,
                const llvm::Twine &What);
  Term &bound(Term::Form Form, llvm::StringRef Name, Type Ty);
  Term &indexEqualTo(Meaning Number, Type Ty, llvm::StringRef At);

  Term &apply(const Syntax &Call);
  Term &apply(const Syntax &Call, const Operation &Op);
  const Term &operand(const Syntax &Tree, Type Wanted, bool IsIndex,
                      const llvm::Twine &What);
  Term &constant(const Expr &Value, Type Wanted, llvm::StringRef At,
                 const llvm::Twine &What);
  /// Formal, a part of the definition of Applied, on the types that it has
  /// here.
  const Expr &aboutTypesOf(const Term &Applied, const Expr &Formal);
  void settleTemporaries(const Term &Applied);
  void mask(Term &Applied, const Syntax &Tree);
  void flags(Term &Applied, const Syntax &List);
  /// Visits Tree, or for `Tree...` each of its copies.
  void repeat(const Syntax &Tree,
              llvm::function_ref<void(const Syntax &)> Visit);
  /// What the `for` variable Name stands for, or null.
  const Operation *chosen(llvm::StringRef Name) const;
  /// The overloads that take as many arguments as Call gives.
  llvm::SmallVector<const Operation *, 2> candidates(const Syntax &Call);

  Rule &Built;
  Combinations &Overloads;
  bool InPattern = false;
  std::optional<int> PackSize;
};

} // namespace lanefold

#endif
