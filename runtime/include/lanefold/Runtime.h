// All that generated code sees. It changes from release to release, so use
// Lanefold.h from your own code.

#ifndef LANEFOLD_RUNTIME_H
#define LANEFOLD_RUNTIME_H

#include "lanefold/Flags.h"
#include "lanefold/Scaled.h"
#include "lanefold/Version.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <array>

namespace llvm {
class BasicBlock;
class Function;
class Type;
class Value;
} // namespace llvm

namespace lanefold {

struct BindingInfo;
struct Workspace;

/// LLVM's opcodes and predicates. The headers that have them are slow to read.
namespace ir {
enum Opcode : unsigned {
#define HANDLE_INST(Number, Name, Class) Name = (Number),
#include "llvm/IR/Instruction.def"
};
// clang-format off
enum Predicate : unsigned {
  FCmpFalse, FCmpOeq, FCmpOgt, FCmpOge, FCmpOlt, FCmpOle, FCmpOne, FCmpOrd,
  FCmpUno, FCmpUeq, FCmpUgt, FCmpUge, FCmpUlt, FCmpUle, FCmpUne, FCmpTrue,
  ICmpEq = 32, ICmpNe, ICmpUgt, ICmpUge, ICmpUlt, ICmpUle, ICmpSgt, ICmpSge, ICmpSlt, ICmpSle,
};
// clang-format on
} // namespace ir

/// The parts of a type that rules ask about.
struct Typed {
  enum Formats : uint8_t { Integer, Half, BFloat, Float, Double, Other };

  llvm::Type *Ty, *Element;
  /// 0 for a scalar, n for n lanes, and -n for a scalable vector.
  int Shape;
  unsigned Bits;
  /// One of ElementKinds, or 0 for a type that no rule may touch.
  uint8_t Kind;
  Formats Format;

  /// For a vscale of 1.
  int64_t length() const { return VScale::length(Shape).Value; }
};

/// One lane of a constant. Poison and undef lanes have zero bits.
struct Lane {
  static constexpr unsigned MostBits = 128;
  enum States : uint8_t { Defined, Undef, Poison };

  /// The low word first.
  std::array<uint64_t, 2> Bits = {};
  States State = Defined;

  static Lane of(int64_t Number, unsigned Width) {
    auto Word = [&](int64_t All, unsigned First) {
      unsigned Count = std::clamp(Width, First, First + 64) - First;
      return All & llvm::maskTrailingOnes<uint64_t>(Count);
    };
    return {{Word(Number, 0), Word(Number < 0 ? -1 : 0, 64)}};
  }
  static Lane of(const char *Digits, llvm::Type *Float);
  static Lane of(const char *Digits, Typed::Formats Format);
  bool sign(unsigned Width) const { return field(Width - 1, 1); }
  int64_t field(unsigned First, unsigned Count) const {
    uint64_t Low = First < MostBits ? Bits[First / 64] >> First % 64 : 0;
    uint64_t High = First && First < 64 ? Bits[1] << (64 - First) : 0;
    return (Low | High) & llvm::maskTrailingOnes<uint64_t>(Count);
  }
  /// Unsigned, and at most 2^IndexBits.
  int64_t number() const {
    constexpr uint64_t Most = uint64_t{1} << IndexBits;
    return Bits[1] ? Most : std::min(Bits[0], Most);
  }
  bool isTrue() const { return Bits[0]; }
  bool isZero() const { return !(Bits[0] | Bits[1]); }
  bool operator==(const Lane &Other) const {
    return Bits == Other.Bits && State == Other.State;
  }
  bool operator!=(const Lane &Other) const { return !(*this == Other); }
};

constexpr Lane PoisonLane{{}, Lane::Poison}, UndefLane{{}, Lane::Undef};

struct LaneType {
  Typed::Formats Format;
  unsigned Bits;
};

/// Whether a Lane holds all of such an element, and `compute` takes it.
inline bool isComputable(const Typed *Element) {
  return Element->Bits <= Lane::MostBits && Element->Format != Typed::Other;
}

/// A condition is a lane of one bit. From and To are the types of the operands
/// and of the result, and Width is the number that some primitives also take.
Lane compute(Primitive Function, llvm::ArrayRef<Lane> Lanes, LaneType From,
             LaneType To, int64_t Width = 0);

/// A set of lanes, kept by someone else.
struct LaneSet {
  /// Null for the set of all lanes.
  const uint64_t *Words = nullptr;

  int64_t operator[](int64_t Lane) const {
    return !Words || (Words[Lane / 64] >> Lane % 64 & 1);
  }
};

/// An LLVM value, or one that a rule proposes and that is not in the IR yet.
struct Node : Typed {
  static constexpr unsigned MostOperands = 5;
  enum Forms : uint8_t { Opaque, Applied, Constant, Undef, Poison };

  Forms Form;
  /// A position in RuleSet::Operations; 0 unless it is Applied.
  uint16_t Op;
  uint16_t Flags;
  Node *Operands[MostOperands];
  union {
    const int *Mask;
    /// Of a constant. A scalable one has those for a vscale of 1, all equal.
    const Lane *Lanes;
    /// Of a proposed phi, which is Opaque: its value on each edge of the root.
    Node *const *Incoming;
  };
  /// The value of an integer constant below 2^62, or else -1.
  int64_t Index;

  /// What the decision tree switches on.
  int code() const { return Op ? Op : -Form; }
  bool isConstant() const { return Form >= Constant; }
  llvm::ArrayRef<int> mask() const {
    return {Mask, static_cast<size_t>(length())};
  }
  bool isSplatOf(Lane Wanted) const {
    return isConstant() &&
           llvm::all_of(llvm::ArrayRef(Lanes, std::max(Shape, 1)),
                        [&](Lane Held) { return Held == Wanted; });
  }
  bool hasLanes(llvm::ArrayRef<Lane> Wanted) const {
    return isConstant() && Shape > 0 && Wanted.equals({Lanes, mask().size()});
  }

  // The rest is the engine's.
  llvm::Value *IR;
  /// What has replaced it.
  Node *Forward;
  /// Null unless it is an instruction.
  llvm::BasicBlock *Block;
  const BindingInfo *Spelling;
  llvm::Function *Callee;
  /// With HasDemand, as LaneSet::Words.
  uint64_t *Demand;
  uint64_t FewDemanded;
  /// Kept only for an instruction, or a node that may become one.
  unsigned Uses;
  /// Grows along a block; 0 if it is not known.
  unsigned Order;
  int LeastPrice, MostPrice;
  /// The versions of the graph in which it was priced, and in which no rule
  /// applied to it.
  unsigned PricedIn, SettledIn;
  /// Of a load or a store.
  uint8_t AlignmentLog;
  bool HasDemand, Simplified, Queued, Traceable;
};

/// Where a lane of a lane move comes from.
struct LaneSource {
  enum : int8_t { Poison = -1, Zero = -2 };
  int Operand;
  int64_t Lane = 0;
};

/// Gathers the lanes of one operand that an operation reads.
struct LaneReader {
  /// Bit k is set for each operand k that is the value asked about.
  unsigned Operands;
  int64_t Length;
  uint64_t *Words;

  void read(unsigned Operand, int64_t Lane) const {
    if (Operands >> Operand & 1 && Lane >= 0 && Lane < Length)
      Words[Lane / 64] |= uint64_t{1} << Lane % 64;
  }
};

struct Reads {
  /// Null if nothing is known.
  void (*Lanes)(const Node *, int64_t, const LaneReader &) = nullptr;
  /// Bit k is set if every lane of operand k is read.
  uint8_t Whole = 0;
};

struct BindingInfo {
  struct Argument {
    int8_t Operand;
    uint8_t ImmediateBits = 0;
    int64_t Immediate = 0;
    /// The backend takes only a constant here, though the verifier takes more.
    bool IsConstant = false;
    /// With no ImmediateBits, a string of metadata.
    const char *Text = "";
  };

  /// 0 for a call.
  unsigned Opcode = 0, Predicate = 0;
  const char *Callee = nullptr;
  llvm::ArrayRef<Argument> Arguments = {};
  /// Null if any result type will do.
  bool (*Only)(const Typed *) = nullptr;
  const char *Feature = nullptr;
  /// How much of the call's types its author has written out.
  enum TypesNamed : uint8_t { NoTypes, ElementTypes, WholeTypes };
  TypesNamed Names = NoTypes;
  /// Which of the call's several results it is, or -1 if there is only one.
  int8_t Field = -1;
};

/// A node for a store has the type of what is stored, and one use.
struct AccessInfo {
  enum Form : uint8_t { None, Reads, Writes };

  Form Kind = None;
  /// Positions among the operands.
  uint8_t Pointer = 0, Stored = 0;
  /// Otherwise each lane has an address of its own.
  bool Consecutive = false;
};

struct OperationInfo {
  const char *Name = "";
  uint8_t Arity = 0;
  bool HasMask = false, Commutative = false, Rounds = false;
  /// Its definition says only what the result depends on.
  bool Opaque = false;
  /// The flags that its definition speaks of.
  uint16_t Flags = 0;
  /// Bit k says that operand k is an index, or must be constant for Source.
  uint8_t Indices = 0, Controls = 0;
  llvm::ArrayRef<BindingInfo> Bindings = {};
  /// Takes the types of the operands, then that of the result.
  bool (*Fits)(const Typed *const *) = nullptr;
  /// From the same types, what every entry of its mask is below.
  int64_t (*MaskBound)(const Typed *const *) = nullptr;
  /// Null unless it is a lane move.
  LaneSource (*Source)(const Node *, int64_t) = nullptr;
  /// The one lane that is not the same lane of operand 0, if it is in range.
  int64_t (*Patched)(const Node *) = nullptr;
  /// Lane i reads lane i of each operand, and no other.
  bool Lanewise = false;
  /// Exact needs constant Controls without undef lanes.
  Reads Coarse = {}, Exact = {};
  AccessInfo Access = {};

  bool stores() const { return Access.Kind == AccessInfo::Writes; }
};

struct RuleInfo {
  const char *Name, *File;
  /// Kept elsewhere, so that moving a rule recompiles next to nothing.
  const unsigned &Line;
  bool Canonical, OnTrial, Preferred, Spreads;
};

class Matcher;

struct RuleSet {
  /// The LANEFOLD_RUNTIME_VERSION that it was compiled with.
  unsigned Version;
  const char *Name;
  /// The first is a blank, for nodes that are no operation.
  llvm::ArrayRef<OperationInfo> Operations;
  llvm::ArrayRef<RuleInfo> Rules;
  /// Positions in Operations, or 0.
  uint16_t Bitcast, Phi, Load, PointerAdd;
  /// How far below a scalar root the nearest vector can be.
  unsigned ScalarReach;
  /// Each tries rules until one is accepted, and is null if it has none. They
  /// take an operation, the tracer's view of one, and one edge of a phi.
  bool (*Match)(Matcher &, Node *);
  bool (*MatchTraced)(Matcher &, Node *);
  bool (*MatchEdge)(Matcher &, Node *);
};

/// The engine, as a rule uses it. What builds a node returns null if it cannot,
/// or if it is given null.
class Matcher {
public:
  Node *operand(Node *N, unsigned Position) {
    Node *Found = N->Operands[Position];
    return Found && !Found->Forward ? Found : loadOperand(N, Position);
  }
  bool tries(unsigned Rule) const { return Enabled[Rule]; }
  /// The lanes of the root that anyone reads.
  virtual LaneSet demanded() { return {}; }

  /// Whether no flag or attribute makes it differ from its definition.
  bool isAsDefined(const Node *N) const;
  bool littleEndian() const;
  bool hasFeature(const char *Name);
  bool keepsDenormals() const;
  bool knows(Fact Which, const Node *N, int64_t Bound = 0) const;
  /// For a fact that is a lane or a number.
  Lane measure(Fact Which, const Node *N) const;

  /// Whether Access would load or store the same at the root.
  bool isUnclobbered(const Node *Access);
  // The facts about pointers, named as in rules.
  bool aligned(const Node *Pointer, int64_t Bytes) const;
  bool dereferenceable(const Node *Pointer, int64_t Bytes) const;
  bool hasDistance(const Node *From, const Node *To) const;
  int64_t distance(const Node *From, const Node *To) const;

  /// These return a Kind of 0 if there is no such type.
  Typed integerType(int64_t Bits) const;
  Typed floatType(Typed::Formats Format) const;
  Typed type(const Typed &Element, int64_t Shape) const;

  Node *constant(const Typed &Ty, llvm::ArrayRef<Lane> Lanes);
  Node *splat(const Typed &Ty, Lane Repeated);
  Node *index(int64_t Number);
  Node *apply(unsigned Op, const Typed &Ty, llvm::ArrayRef<Node *> Operands,
              llvm::ArrayRef<int> Mask = {}, unsigned Flags = 0);

  /// Proposes to replace the root, on condition that nothing then uses the
  /// nodes in MustDie. Returns whether it was accepted.
  bool offer(unsigned Rule, Node *Result, llvm::ArrayRef<Node *> MustDie = {}) {
    return Result && consider(Rule, Result, MustDie);
  }

  Workspace &Work;

protected:
  Matcher(Workspace &Work, const bool *Enabled)
      : Work(Work), Enabled(Enabled) {}
  ~Matcher() = default;
  virtual bool consider(unsigned Rule, Node *Result,
                        llvm::ArrayRef<Node *> MustDie) = 0;

  const bool *Enabled;

private:
  Node *loadOperand(Node *N, unsigned Position);
};

/// The first position below Count that passes Test, or -1.
template <typename Predicate> int64_t firstOf(int64_t Count, Predicate Test) {
  for (int64_t Position = 0; Position < Count; ++Position)
    if (Test(Position))
      return Position;
  return -1;
}

template <typename Predicate> bool anyOf(int64_t Count, Predicate Test) {
  return firstOf(Count, Test) >= 0;
}

template <typename Predicate> bool allOf(int64_t Count, Predicate Test) {
  return !anyOf(Count, [&](int64_t Position) { return !Test(Position); });
}

template <typename Entry> using List = llvm::SmallVector<Entry, 16>;

template <typename Entry, typename Maker>
List<Entry> listOf(int64_t Count, Maker Make) {
  List<Entry> Entries;
  Entries.resize_for_overwrite(Count);
  for (int64_t Position = 0; Position < Count; ++Position)
    Entries[Position] = static_cast<Entry>(Make(Position));
  return Entries;
}

template <typename Range> List<int64_t> numbers(const Range &From) {
  return {From.begin(), From.end()};
}

/// Entries that are proved to be in range.
template <typename Range> List<int> maskOf(const Range &From) {
  return {From.begin(), From.end()};
}

} // namespace lanefold

#endif
