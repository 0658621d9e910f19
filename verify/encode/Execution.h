// What a pair of functions does besides computing lanes: it branches, uses
// memory and makes calls.
//
// All of that is terms too. A branch becomes a choice between terms, and each
// state of memory is a term that names the one before. Such a term has no
// definition in the language; a Node says what it is.

#ifndef LANEFOLD_VERIFY_ENCODE_EXECUTION_H
#define LANEFOLD_VERIFY_ENCODE_EXECUTION_H

#include "grammar/ir/IR.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/GEPNoWrapFlags.h"
#include "llvm/Support/TypeSize.h"

#include <array>

namespace lanefold {

enum Side : uint8_t { SourceSide, TargetSide };

/// A pointer is the number of an object, above an offset into it. Null is in
/// object 0, as is any address without provenance.
constexpr unsigned ObjectBits = 16;
/// From these numbers on, no caller can name an object, nor see it afterwards.
constexpr unsigned FirstPrivateObject = 0x8000, FirstLocalObject = 0xC000;

/// The parts of a byte of memory. Its cells come first, from the low bits up.
/// The tag tells the byte of a pointer, or of a type such as i17, from others.
constexpr unsigned TagPart = 8, LivenessPart = 9, TagBits = 32;

struct Node {
  /// Each comment names the operands, and the fields that the form uses.
  enum Form : uint8_t {
    Outputs,     // all that can be seen of the Side Number, lane after lane
    Choose,      // condition, then, else; of values or of states of memory
    Settled,     // a value that is known not to depend on undef
    Restricted,  // a value; Ranges, Excluded, NonNull, Alignment
    FromCaller,  // a pointer; if Number is set, into that object
    Offset,      // a pointer, then indices and strides in turn; Wrap
    Address,     // a pointer
    FromAddress, // an integer
    Scaled,      // Number times vscale
    Pure,        // the arguments of the function Name
    Related,  // the first value of phi Number, then each candidate's first and
              // present value; Likeliest
    Load,     // memory, pointer
    Observed, // memory, and a pointer to Bytes, or none for any; part Number
    Enabled,  // a declared access: whether it touches the lane
    Accessed, // a declared access: the pointer

    // Whether a lane has undefined behaviour.
    Varies,   // a value that must not be poison or depend on undef
    Traps,    // a declared operation
    Faults,   // memory, pointer, bytes, maybe a mask; Alignment, Writes
    Overlaps, // two pointers, bytes

    // States of memory. All but the first have the one before as operand 0.
    Initial,
    Store,    // pointer, value, maybe a mask
    Fill,     // pointer, bytes, the value of each
    Copy,     // pointer, bytes, source
    Clobber,  // by the call Number; Writes, Frees
    Forget,   // all that the loop Number may have changed; Writes, Frees
    Lifetime, // pointer; it starts if Number is set, and ends otherwise
  };

  Form Kind;
  uint64_t Number = 0, Bytes = 0, Alignment = 1;
  bool NonNull = false, Writes = false, Frees = false;
  llvm::SmallVector<llvm::ConstantRange, 0> Ranges;
  llvm::FPClassTest Excluded = llvm::fcNone;
  llvm::GEPNoWrapFlags Wrap;
  std::string Name;
  llvm::SmallVector<unsigned, 0> Likeliest;
};

/// A global, an alloca, or what a noalias argument points into.
struct KnownObject {
  std::string Name;
  unsigned Number;
  /// Unset for noalias.
  std::optional<llvm::TypeSize> Bytes;
  uint64_t Alignment = 1;
  bool IsConstant = false;
  /// Its addresses may also be those of another object.
  bool MayOverlap = false;
  /// Of a constant, if they are known.
  std::vector<uint8_t> Contents;
};

struct Execution {
  struct Check {
    /// A null Broken is true.
    const Term *When, *Broken;
    /// The instruction or attribute.
    std::string What;
  };
  struct Visit {
    std::string Block;
    const Term *When;
  };
  struct Function {
    std::string Name;
    /// The ways to have undefined behaviour, in the order of execution.
    std::vector<Check> Checks;
    std::vector<Visit> Visits;
    /// Whether a loop goes on past its unrolling; null without loops.
    const Term *Unfinished = nullptr;
  };
  struct Output {
    /// Memory is compared where either function writes, if those bytes can be
    /// listed. Otherwise it takes a proof for any one byte.
    enum Form : uint8_t { Value, Happens, ListedMemory, AnyMemory };

    Form Kind;
    std::string What;
    std::array<const Term *, 2> Terms;
    /// The outputs of one group are one use of a value or of memory.
    size_t Group;
    /// For memory, the Observed node.
    const Term *Observer = nullptr;
    /// Other outputs say the same, and this one only helps the proof.
    bool IsRedundant = false;
  };

  /// Null for a term that the language defines.
  const Node *node(const Term &Part) const {
    auto Found = Nodes.find(&Part);
    return Found == Nodes.end() ? nullptr : &Found->second;
  }
  bool hasLoops() const {
    return Functions[SourceSide].Unfinished || Functions[TargetSide].Unfinished;
  }
  /// Whether a lane-by-lane encoding, or else a general one, compares Seen.
  bool compares(const Output &Seen, bool LaneByLane) const {
    return Seen.Kind == Output::ListedMemory ? LaneByLane
           : Seen.Kind == Output::AnyMemory  ? !LaneByLane || !ListsAllWrites
                                             : true;
  }

  llvm::DenseMap<const Term *, Node> Nodes;
  std::array<Function, 2> Functions;
  std::vector<Output> Outputs;
  std::vector<KnownObject> Objects;
  /// For an input that a call gives, when that call is made.
  llvm::DenseMap<const Term *, llvm::SmallVector<const Term *, 2>> CallResults;

  /// For each shape, its lanes for each unit of vscale; 0 if it is fixed.
  std::vector<unsigned> Scales;
  /// The shape with vscale lanes; 0 if nothing depends on vscale.
  unsigned ScaleShape = 0;
  unsigned LeastScale = 1;
  /// From vscale_range, under which vscale is a power of two.
  std::optional<unsigned> GreatestScale;

  /// The bits of memory that are poison together.
  unsigned CellBits = 8;
  /// Of the pointers through which memory is written.
  unsigned OffsetBits = 0;
  bool NullIsValid = false, HasTags = false, EndsLifetimes = false;
  bool ListsAllWrites = true;

  /// If not empty, why a counterexample may be none.
  std::string Doubt;
  /// How often a loop is unrolled.
  unsigned Rounds = 0;
  /// The same pair, with its loops unrolled further.
  std::unique_ptr<ConcretePair> Deeper;
  /// One that is right only if this is: any one round of each loop.
  std::unique_ptr<ConcretePair> Induction;
};

} // namespace lanefold

#endif
