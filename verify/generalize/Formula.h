// Candidate expressions. They can be printed in the rule language and evaluated
// on a match without being parsed, so tens of thousands are cheap.

#ifndef LANEFOLD_VERIFY_GENERALIZE_FORMULA_H
#define LANEFOLD_VERIFY_GENERALIZE_FORMULA_H

#include "verify/generalize/Match.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <deque>
#include <functional>
#include <map>

namespace lanefold {

struct Formula;

/// Numbers have units, since a formula that adds lanes to bits is an accident.
enum class Unit : uint8_t { Plain, Lanes, Bits, Lane, Condition };

struct Arguments {
  const Match &Given;
  Datum A, B;
  /// The term whose lanes the operands are like, or -1.
  int Like;

  unsigned width() const {
    return Like < 0 ? 64 : std::min(Given.Terms[Like].Element.Bits, 64U);
  }
  llvm::APInt a() const { return {width(), uint64_t(A.Number), true, true}; }
  llvm::APInt b() const { return {width(), uint64_t(B.Number), true, true}; }
};

/// An operator, a builtin or a name.
struct Symbol {
  enum Precedence : uint8_t {
    Choice,
    Either,
    Both,
    Negation,
    Comparison,
    Bitwise,
    Sum,
    Product,
    Prefix,
    Atom
  };

  /// $0 to $2 stand for the operands, $i for the lane of the loop, and $e for
  /// the item of a loop of its own.
  std::string Format;
  /// An operator whose unit is Plain takes that of its operands.
  Unit Yields = Unit::Plain;
  std::function<Datum(const Arguments &)> Compute;
  /// What it adds to the length of a formula, as a reader feels it.
  unsigned Cost = 1;
  Precedence Binds = Atom;
  /// The mask, constant or index that it reads.
  std::optional<Parameter> Source;
  /// If set, the first operand is a subscript that must be below this.
  const Formula *Count = nullptr;
  int Like = -1;
  bool Divides = false;
};

struct Formula {
  const Symbol *Head;
  llvm::SmallVector<const Formula *, 3> Operands;
  unsigned Cost;
  Unit Yields;
  int Like;
  /// Whether it depends on the lane of a loop, and on more than types.
  bool Varies = false, Reads = false;
  /// The length of the first list that it subscripts with that lane, if any.
  const Formula *Domain = nullptr;

  /// Whether it is the test that a lane of a mask or a constant is poison.
  bool AsksPoison = false;

  bool isNumber() const { return Yields < Unit::Lane; }
};

/// Owns formulas, of which equal ones are the same.
class Formulas {
public:
  Formulas();

  const Symbol &add(Symbol New) { return Symbols.emplace_back(std::move(New)); }
  /// An operator on numbers by its sign, and one on lanes by its sign or name
  /// after a '.'.
  const Symbol &named(llvm::StringRef Sign) const { return *Builtins.at(Sign); }
  bool has(llvm::StringRef Sign) const { return Builtins.contains(Sign); }
  const Formula *make(const Symbol &Head,
                      llvm::ArrayRef<const Formula *> Operands = {});
  const Formula *make(llvm::StringRef Sign,
                      llvm::ArrayRef<const Formula *> Operands) {
    return make(named(Sign), Operands);
  }
  const Formula *literal(int64_t Number);
  std::optional<int64_t> literalValue(const Formula &Root) const;
  const Formula *lane() const { return Lane; }
  const Formula *negate(const Formula &Test);
  /// For a formula that follows from the rule, and so reads as less than it is.
  static const Formula *discount(const Formula *Natural, unsigned Cost);

  /// OutOfRange where one of its `needs` fails.
  Datum evaluate(const Formula &Root, const Match &Given, int64_t At) const;
  /// The conditions without which it cannot be evaluated, in the order in which
  /// to test them. It may be in a loop over Domain.
  llvm::SmallVector<const Formula *> needs(const Formula &Root,
                                           const Formula *Domain);

private:
  void defineNumbers();
  void defineLanes();

  std::deque<Symbol> Symbols;
  std::deque<Formula> Nodes;
  llvm::StringMap<const Symbol *> Builtins;
  std::map<int64_t, const Formula *> Literals;
  llvm::DenseMap<std::tuple<const Symbol *, const Formula *, const Formula *,
                            const Formula *>,
                 const Formula *>
      Made;
  const Formula *Lane = nullptr;
  const Symbol *Conditional = nullptr;
};

/// Head on operands whose values are known.
inline Datum applySymbol(const Symbol &Head, const Arguments &With) {
  if (With.A.Kind == Datum::OutOfRange || With.B.Kind == Datum::OutOfRange)
    return {0, Datum::OutOfRange};
  return Head.Compute(With);
}

/// With $i for the lane, and in brackets if it binds less tightly than Context.
std::string print(const Formula &Root,
                  Symbol::Precedence Context = Symbol::Choice);
/// The clause of a loop over Count lanes, which computes Body.
std::string printLoop(const Formula &Count, const Formula &Body);

/// Whether Name is a word of Text.
bool mentions(llvm::StringRef Text, llvm::StringRef Name);
/// Text with $i and $e as names that are no words of Around.
std::string withLoopNames(llvm::StringRef Text, llvm::StringRef Around);

} // namespace lanefold

#endif
