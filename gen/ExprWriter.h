// Expressions as C++. This and verify/encode/EncodeExpr.cpp must mean the same.

#ifndef LANEFOLD_GEN_EXPRWRITER_H
#define LANEFOLD_GEN_EXPRWRITER_H

#include "grammar/ir/IR.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringSet.h"

namespace lanefold {

class ExprWriter {
public:
  explicit ExprWriter(const Body &Owner);

  std::string write(const Expr &Part) { return write(Part, Loosest); }
  /// As an operand of `!`.
  std::string writeNegated(const Expr &Part);

  /// A C++ name for Wanted that is no keyword, macro or name given before.
  std::string claimName(llvm::StringRef Wanted);
  std::string length(unsigned Shape) const;
  std::string width(unsigned Element);
  /// Whether Number may be another for each vscale.
  bool varies(const Expr &Number) const;
  /// Any number as a Scaled, by way of the VScale named Scale.
  std::string scaled(const Expr &Number);
  /// A call of one of the methods of Scale.
  std::string onScale(llvm::StringRef Method, const std::string &Arguments);

  // The C++ that stands for each variable; empty until it is bound.

  /// Pointers to Node, by Term::Id.
  std::vector<std::string> Terms;
  /// Encoded as Typed::Shape.
  std::vector<std::string> Shapes;
  /// Pointers to a Typed with this element.
  std::vector<std::string> Elements;
  std::vector<std::string> Masks, Loops;
  llvm::DenseMap<const Expr *, std::string> Lets;
  /// The operation whose types these are, if it is not a rule's.
  const Operation *Defined = nullptr;

  /// By shape, whether it may be scalable.
  llvm::SmallBitVector MayScale;
  /// The indices that LLVM scales, and the shapes along with which it does.
  llvm::DenseMap<const Term *, unsigned> Offsets;
  bool UsesScale = false;

private:
  enum Precedence : uint8_t {
    Loosest,
    Disjunction,
    Conjunction,
    Comparison,
    Sum,
    Product,
    Tightest
  };

  std::string write(const Expr &Part, Precedence Context);
  std::string loop(const Expr &Part);
  std::string call(const Expr &Part);
  std::string compute(const Expr &Call);
  std::string fact(const Expr &Knows);
  std::string laneType(unsigned Element);

  const Body &Written;
  llvm::StringSet<> Taken;
};

/// That Subject, a pointer to a Typed, breaks what Wanted says and Given does
/// not; empty if it cannot.
std::string shapeMismatch(const std::string &Subject,
                          const ShapeVariable &Wanted,
                          const ShapeVariable &Given = {});
std::string elementMismatch(const std::string &Subject,
                            const ElementVariable &Wanted,
                            const ElementVariable &Given = {});
std::string formatName(Scalar::Format Format);

} // namespace lanefold

#endif
