// What rules and operations have in common: names, types and expressions.

#ifndef LANEFOLD_GRAMMAR_LOWER_EXPRLOWERING_H
#define LANEFOLD_GRAMMAR_LOWER_EXPRLOWERING_H

#include "grammar/lower/Names.h"
#include "grammar/lower/Types.h"

namespace lanefold {

/// What a name or a piece of syntax stands for: one of the two is set.
struct Meaning {
  const Expr *Computed = nullptr;
  const Term *Value = nullptr;

  Meaning() = default;
  Meaning(const Expr &Computed) : Computed(&Computed) {}
  Meaning(const Term &Value) : Value(&Value) {}
  explicit operator bool() const { return Computed || Value; }
};

class ExprLowering {
public:
  virtual ~ExprLowering();

protected:
  ExprLowering(Body &Into, const SourceFile &File, Program &Scope);

  /// A name that the declaration did not bind, or nothing.
  virtual Meaning builtinName(const Syntax &Name) = 0;
  /// Whether the declaration gives a call of Name a meaning of its own.
  virtual bool hidesFunction(llvm::StringRef) const { return false; }
  /// A call of neither a `fn` nor a builtin common to both, or nothing.
  virtual Meaning builtinCall(const Syntax &Call) = 0;
  /// Fails unless the lanes of Value may be read here.
  virtual void checkReadable(const Term &Value, llvm::StringRef At) = 0;
  /// Fails unless Function may be called here.
  virtual void checkCallable(const PrimitiveInfo &Function,
                             llvm::StringRef At) = 0;
  /// Ties a type variable to a computed length or width.
  virtual void define(Step Definition) = 0;

  static constexpr int NoPack = -1;
  struct Declared {
    llvm::StringRef Name;
    Meaning Kind;
    /// Which operand of a `...` it belongs to.
    int Pack = NoPack;
    bool Used = false;
  };
  Declared *find(llvm::StringRef Name);
  void declare(llvm::StringRef Name, Meaning Denoted, int Pack = NoPack);

  Meaning lower(const Syntax &Tree);
  const Expr &integer(const Syntax &Tree) {
    return asInteger(lower(Tree), Tree.Span);
  }
  const Expr &boolean(const Syntax &Tree);
  Type type(const Syntax &Tree);
  unsigned element(const Syntax &Tree);
  void annotate(Meaning Subject, const Syntax &Annotated);

  const Expr &asExpr(Meaning From, llvm::StringRef At);
  const Expr &asInteger(Meaning From, llvm::StringRef At);
  const Expr &asLane(Meaning From, unsigned Element, llvm::StringRef At);
  const Expr &asLanes(const Expr &List, unsigned Element);
  const Expr &equal(Meaning Left, Meaning Right, llvm::StringRef At);
  const Expr &laneOf(const Term &Value, const Expr &Position,
                     llvm::StringRef At);
  Expr &laneExpr(Expr::Form Form, unsigned Element, llvm::StringRef At,
                 llvm::ArrayRef<const Expr *> Operands = {});
  const Expr &width(unsigned Element, llvm::StringRef At);
  const Expr &loopVariable(llvm::StringRef At);
  /// A shape with Count lanes.
  unsigned vectorShape(const Expr &Count);
  unsigned knownElement(Scalar Known) {
    return Inferred.newElement({"", AnyKind, Known});
  }
  void requireType(Type Actual, Type Wanted, llvm::StringRef At,
                   const llvm::Twine &What);
  void requireElement(unsigned Actual, unsigned Wanted, llvm::StringRef At);
  static const char *describe(Meaning What);
  bool inFunction() const { return !Expanding.empty(); }
  Expr &loop(Expr::Form Form, const Syntax &Generator);

  /// A call of one of MemoryBuiltins, or nothing.
  Meaning memoryCall(const Syntax &Call, bool InDefinition);
  const Expr &loaded(const Operation &Op, llvm::StringRef At);
  /// Takes a `reads` or `writes` line.
  void access(Operation &Op, const Syntax &Item);
  /// Gives Built its Memory, if it needs one.
  void addMemory(Transform &Built);

  Body &Into;
  Program &Scope;
  /// The file whose text is being lowered.
  const SourceFile *File;
  Types Inferred;
  std::vector<Declared> Names;
  /// Which operand of a `...` is being lowered.
  int Pack = NoPack;
  llvm::StringMap<unsigned> ElementNames;
  /// Names before this one are hidden from the `fn` being expanded.
  size_t FirstVisible = 0;
  llvm::SmallVector<const Syntax *> Expanding;

private:
  const Expr &pointer(const Syntax &Tree, bool InDefinition);
  Meaning name(const Syntax &Tree);
  Meaning call(const Syntax &Tree);
  Meaning expand(const Syntax &Call, const Syntax &Function,
                 const SourceFile &Home);
  const Expr &primitive(const PrimitiveInfo &Function,
                        llvm::ArrayRef<Meaning> Operands, llvm::StringRef At);
  const Expr &number(const Syntax &Tree, bool Negative);
  const Expr &unary(const Syntax &Tree);
  const Expr &binary(const Syntax &Tree);
  const Expr &conditional(const Syntax &Tree);
  const Expr &side(const Syntax &Tree, const char *IfValue);
  const Expr &list(const Syntax &Tree);
  const Expr &count(Meaning Sequence, llvm::StringRef At);
  const Expr &at(Meaning Sequence, const Expr &Position, llvm::StringRef At);
  Expr &loop(Expr::Form Form, const Expr &Variable, const Expr &Count,
             const Expr &PerItem, llvm::StringRef At);

  unsigned Depth = 0, Lowered = 0;
};

} // namespace lanefold

#endif
