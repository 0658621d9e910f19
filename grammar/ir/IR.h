// The typed IR that the prover and the generator both read.
//
// A Term is an LLVM value. An Expr is something computed about values: by the
// matcher in a rule, by the hardware in an operation's definition. Types are
// indices into the variables of the Body that owns the node.

#ifndef LANEFOLD_GRAMMAR_IR_IR_H
#define LANEFOLD_GRAMMAR_IR_IR_H

#include "grammar/ir/Primitives.h"
#include "lanefold/Flags.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace lanefold {

/// A known element type.
struct Scalar {
  enum Format : uint8_t { Integer, Half, BFloat, Float, Double, Pointer };

  Format Kind;
  unsigned Bits;
  unsigned AddressSpace = 0;

  static Scalar integer(unsigned Bits) { return {Integer, Bits}; }
  /// Reads `i32`, `float` and the like.
  static std::optional<Scalar> named(llvm::StringRef Name);
  std::string name() const;
  ElementKinds kind() const;
  const llvm::fltSemantics &semantics() const;
  bool operator==(const Scalar &) const = default;
};

struct ElementVariable {
  llvm::StringRef Name;
  unsigned Kinds = AnyKind;
  std::optional<Scalar> Known;
};

struct ShapeVariable {
  enum Form : uint8_t { Either, Single, Vector };

  llvm::StringRef Name;
  Form Kind = Either;
  /// The number of lanes, or 0 if it is open. A scalar has one lane.
  unsigned Known = 0;
};

struct Type {
  unsigned Shape = 0, Element = 0;
  bool operator==(const Type &) const = default;
};

enum class Sort : uint8_t { Integer, Boolean, Lane, IntegerList, LaneList };

struct FactInfo {
  llvm::StringRef Name;
  unsigned Kinds;
  bool HasBound;
  Sort Yields = Sort::Boolean;
};
constexpr FactInfo Facts[] = {
#define FACT(Id, Name, Kinds, Query, HasBound, ...) {Name, Kinds, HasBound},
#define MEASURE(Id, Name, Yields, ...) {Name, IntegerKind, false, Sort::Yields},
#include "lanefold/Facts.def"
};
inline auto factNames() {
  return llvm::map_range(Facts, [](const FactInfo &Row) { return Row.Name; });
}

struct Term;

struct Expr {
  /// Each comment names the fields that the form uses.
  enum Form : uint8_t {
    Literal,  // Number, as an integer or a Boolean
    Variable, // Number names a loop variable
    Length,   // Shape
    Width,    // Element
    Index,    // the unsigned value of Subject
    Add,      // Operands, as do the next ten
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Less,
    LessEqual,
    Equal,
    And,
    Or,
    Not,
    If,       // condition and two arms
    Named,    // Name stands for Operands[0]
    Mask,     // the mask numbered Number
    Demand,   // for each lane of the root, 1 if anyone reads it
    Elements, // the list of Operands
    Map,      // loops: variable Number, count Operands[0], body Operands[1]
    All,
    Any,
    Find,
    Fold,         // also Function
    At,           // Operands[0][Operands[1]]
    LaneOf,       // Subject[Operands[0]]
    ToLane,       // Operands[0], wrapped to Element
    BitsLiteral,  // Bits
    FloatLiteral, // Name holds the digits
    Poison,
    Undef,
    Choice,  // any value of Element
    Call,    // Function on Operands; Number tells unknown ones apart
    HasFlag, // Number is a Flag
    Knows,   // Fact Number of Subject; a bound, or in a pair what was measured
    LittleEndian,
    HasFeature, // Name
    Memory,     // Number is a MemoryForm
  };

  Form Kind;
  Sort Yields;
  llvm::StringRef Where;
  llvm::SmallVector<const Expr *, 2> Operands;
  int64_t Number = 0;
  unsigned Shape = 0, Element = 0;
  const Term *Subject = nullptr;
  Primitive Function{};
  llvm::StringRef Name;
  llvm::APInt Bits;
  /// Of the expression as a tree, with every shared part counted again.
  unsigned Size = 1, Depth = 1;

  const Expr &operator[](size_t Position) const { return *Operands[Position]; }
  bool isList() const {
    return Yields == Sort::IntegerList || Yields == Sort::LaneList;
  }
};

struct Operation;

struct Term {
  enum Form : uint8_t {
    Input,         // any value
    Constant,      // any constant
    ConstantIndex, // any integer constant, read as a number
    Lanes,         // Value: a lane to splat, or a list of lanes
    ComputedIndex, // Value: an integer
    Apply,
  };

  Form Kind;
  Type Ty;
  llvm::StringRef Name, Where;
  /// The position in its Body's Terms.
  unsigned Id = 0;
  bool InPattern = false;
  const Expr *Value = nullptr;

  const Operation *Op = nullptr;
  /// The `for` variable that named Op, if one did.
  llvm::StringRef OpVariable;
  llvm::SmallVector<const Term *, 3> Operands;
  const Expr *Mask = nullptr;
  /// What each of Op's type variables stands for here.
  llvm::SmallVector<unsigned, 3> Shapes, Elements;
  /// In a pattern, the flags required. In a result, the instruction has Flags
  /// and those of Inherited that all of FlagsFrom have.
  unsigned Flags = 0, Inherited = 0;
  llvm::SmallVector<const Term *, 2> FlagsFrom;
  /// Of the term as a tree.
  unsigned Size = 1;

  /// Whether it is the literal `poison` or `undef`, as Literal says.
  bool isAll(Expr::Form Literal) const {
    return Kind == Lanes && Value->Kind == Literal;
  }
};

/// Owns the variables and nodes of one rule or operation.
struct Body {
  llvm::StringRef Name;
  /// The whole declaration.
  llvm::StringRef Where;
  std::vector<ShapeVariable> Shapes;
  std::vector<ElementVariable> Elements;
  std::vector<std::unique_ptr<Term>> Terms;
  std::vector<std::unique_ptr<Expr>> Exprs;
  unsigned LoopVariables = 0;

  Term &newTerm(Term::Form Kind, Type Ty, llvm::StringRef At);
  Expr &newExpr(Expr::Form Kind, Sort Yields, llvm::StringRef At,
                llvm::ArrayRef<const Expr *> Operands = {});
  const Expr &integer(int64_t Value, llvm::StringRef At);
  const Expr &length(unsigned Shape, llvm::StringRef At);
  /// The number of elements in List.
  const Expr &count(const Expr &List);
  /// Keeps Text for as long as the body lives.
  llvm::StringRef intern(std::string Text);

private:
  std::vector<std::unique_ptr<std::string>> Strings;
};

/// One way in which an operation is spelled in LLVM IR.
struct Binding {
  enum Form : uint8_t { Instruction, Intrinsic };
  struct Argument {
    /// The operand passed here, or -1 for the integer Immediate.
    int Operand;
    int64_t Immediate = 0;
    unsigned ImmediateBits = 0;
    /// A new call must pass a constant.
    bool IsConstant = false;
    /// With no ImmediateBits, a string of metadata in place of the integer.
    llvm::StringRef Text;
  };

  Form Kind;
  llvm::StringRef Name, Where;
  /// LLVM's numbers for an instruction.
  unsigned Opcode = 0, Predicate = 0;
  llvm::SmallVector<Argument, 3> Arguments;
  /// If set, the only result type; OnlyLanes is 0 for a scalar.
  std::optional<Scalar> OnlyElement;
  unsigned OnlyLanes = 0;
  bool OnlyScalable = false;
  /// Which of the call's several results it is, or -1 if there is only one.
  int Field = -1;
  /// The target feature without which no new call may be created.
  llvm::StringRef Feature;
};

/// What the matcher does between matching the pattern and building the result.
struct Step {
  enum Form : uint8_t {
    Guard,
    Let,
    /// Gives Variable the length or width Value, or checks that it has it.
    DefineShape,
    DefineWidth,
  };

  Form Kind;
  const Expr *Value;
  unsigned Variable = 0;
  /// A guard that the author wrote, as opposed to one that the pattern implies.
  bool Written = false;
};

/// The memory that an operation touches for lane i.
struct MemoryAccess {
  enum Form : uint8_t { None, Reads, Writes };

  Form Kind = None;
  const Expr *Address = nullptr;
  /// Null for "always".
  const Expr *When = nullptr;
  /// Address is that of lane 0, and the other lanes follow it.
  bool Consecutive = false;
};

struct Operation : Body {
  /// The operations that the engine itself knows.
  enum Builtin : uint8_t {
    Ordinary,
    Bitcast,
    Traced,
    Phi,
    /// A part of a pair's Run.
    Executed
  };

  /// The position among all operations in scope.
  unsigned Id = 0;
  Builtin Kind = Ordinary;
  bool Commutative = false;
  /// Input terms. The mask, if there is one, comes after them.
  llvm::SmallVector<const Term *, 3> Operands;
  /// Bit k is set if operand k is an index.
  unsigned Indices = 0;
  /// The index, if any, that LLVM multiplies by vscale where OffsetShape is
  /// scalable. The definition and the rules see the product.
  int Offset = -1;
  unsigned OffsetShape = 0;
  /// Mask entries lie in [-1, MaskBound). Null without a mask.
  const Expr *MaskBound = nullptr;
  Type Result;
  /// Lane i of the result, where i is loop variable 0.
  const Expr *Lane = nullptr;
  /// Lane i traps if this is true or poison.
  const Expr *Traps = nullptr;
  /// For a store, Result and Lane say what is stored.
  MemoryAccess Access;
  /// Conditions on the types.
  llvm::SmallVector<const Expr *, 1> Requirements;
  /// The lengths and widths that are computed. Each is a requirement too.
  llvm::SmallVector<Step, 0> Definitions;
  /// The source text of the right identity.
  const struct Syntax *Identity = nullptr;
  unsigned Flags = 0;
  /// It has a Choice, and with Freezes all uses of the result see the same.
  bool Chooses = false, Freezes = false;
  /// It may compute with floats, and so depend on their environment.
  bool Rounds = false;
  std::vector<Binding> Bindings;

  size_t arity() const { return Operands.size() + (MaskBound ? 1 : 0); }
  bool isIndex(size_t Operand) const { return Indices >> Operand & 1; }
};

/// What the prover decides: that Result refines Pattern wherever Steps pass.
struct Transform : Body {
  const bool IsPair;
  bool Demanding = false;
  /// The `for` variables and what they stand for here.
  llvm::SmallVector<std::pair<llvm::StringRef, const Operation *>, 1> Choices;
  const Term *Pattern = nullptr, *Result = nullptr;
  /// The bytes of memory, an input of no operation. Null without addresses.
  const Term *Memory = nullptr;
  std::vector<Step> Steps;
  /// For each mask that the pattern binds, its name.
  std::vector<llvm::StringRef> Masks;
  /// The `=> result` text.
  llvm::StringRef ResultWhere;

  /// "'name'", with the choices if there are any.
  std::string title() const;

protected:
  explicit Transform(bool IsPair) : IsPair(IsPair) {}
};

/// One instance of a rule declaration: every operation in it is known.
struct Rule : Transform {
  /// Besides what users write, the claims made about an operation are rules.
  enum Purpose : uint8_t {
    Written,
    InRange,
    Commutes,
    LaneMap,
    Patches,
    Reads
  };

  Purpose Kind = Written;
  bool Canonical = false, OnTrial = false, WinsTies = false;
  /// It is on trial for a whole tree of operations at once.
  bool Spreads = false;

  Rule() : Transform(false) {}
  static bool classof(const Transform *Given) { return !Given->IsPair; }
};

/// Where things are, in an instance of a rule that has Memory.
struct MemoryLayout {
  struct Pointer {
    /// One for each lane.
    llvm::SmallVector<int64_t, 1> Addresses;
    /// What the facts say. Base is an input at a known distance, or null.
    const Term *Base = nullptr;
    int64_t Dereferenceable = 0, Alignment = 0;
  };

  /// The addresses of the first byte, and of the one that is read-only.
  int64_t Origin = 0, ReadOnly = 0;
  llvm::DenseMap<const Term *, Pointer> Pointers;
};

struct Execution;

/// A @src and @tgt, in which every type, mask and constant is known.
struct ConcretePair : Transform {
  /// The instructions that run though nothing uses them.
  std::vector<const Term *> Unused;
  /// The lanes that must be kept; empty for all of them.
  std::vector<bool> Demanded;
  bool LittleEndian = true;
  MemoryLayout Layout;
  /// Set if the functions do more than a rule could. Only the prover reads such
  /// a pair, and Text is then all the IR that it was made from.
  std::shared_ptr<const Execution> Run;
  std::string Text;

  ConcretePair() : Transform(true) {}
  static bool classof(const Transform *Given) { return Given->IsPair; }
};

/// Whether the engine can do without Claim if it is not proved.
inline bool isOptional(const Transform &Claim) {
  return !Claim.IsPair && llvm::cast<Rule>(Claim).Kind >= Rule::LaneMap;
}

/// Calls Visit on Root and all below it, operands first, each once.
void forEachTerm(const Term &Root,
                 llvm::function_ref<void(const Term &)> Visit);
bool anyExpr(const Expr &Root, llvm::function_ref<bool(const Expr &)> Test);

/// Whether any operation in the rule is a reduction.
bool hasFold(const Transform &In);

/// The flags in Set, as LLVM spells them.
llvm::SmallVector<llvm::StringRef> flagNames(unsigned Set);
/// The flags that Name stands for, or 0.
unsigned flagsNamed(llvm::StringRef Name);

} // namespace lanefold

#endif
