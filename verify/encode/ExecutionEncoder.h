// The terms of an Execution in Z3.
//
// A branch or an address that depends on undef is undefined behaviour, which is
// checked on its own. So wherever else such a value is needed it is `settled`:
// each undef in it reads as one fixed value, and opens nothing.

#ifndef LANEFOLD_VERIFY_ENCODE_EXECUTIONENCODER_H
#define LANEFOLD_VERIFY_ENCODE_EXECUTIONENCODER_H

#include "verify/encode/Encoder.h"
#include "verify/encode/Objects.h"

#include <map>

namespace lanefold {

class ExecutionEncoder {
public:
  ExecutionEncoder(Encoder &Owner, const Execution &Run);

  /// The types at one vscale; for 0, at any vscale and any byte of memory.
  static Typing typing(const ConcretePair &Pair, unsigned Scale);

  /// A lane of a term that has a Node.
  Value lane(Encoder::Frame &In);
  /// An Expr::Memory in the definition of an access.
  Value memoryExpression(const Expr &Part, Encoder::Frame &In, Smt When);
  Smt traps(Side Which);

  // What a counterexample shows. Open values are the result's, or else zero.
  Value shown(const Term &Part, int64_t Lane, Side Which);
  Smt holds(const Term &Condition, Side Which);
  Smt breaks(const Execution::Check &Checked, Side Which);
  /// The byte that a lane of an Observed node is about.
  Pointer observedByte(const Term &Observer, unsigned Lane);
  Pointer split(Smt Bits, const Term &Typed) const;
  Objects &objects() { return Heap; }

  struct InitialByte {
    Pointer At;
    Smt Bits, Poison;
    /// Its address does not depend on what a search picks.
    bool IsPlain;
  };
  /// The bytes of the caller's memory that were looked at, by a term's id.
  std::map<unsigned, InitialByte> InitialBytes;
  /// If examples were left out, so that to find none proves nothing, which.
  std::string Narrowed;

private:
  using Place = Encoder::Place;
  using Key = llvm::SmallVector<unsigned, 12>;

  /// A term that is being evaluated.
  struct Site {
    const Term &Applied;
    const Node &Meaning;
    Place From;

    const Term &operator[](size_t Position) const {
      return *Applied.Operands[Position];
    }
    size_t size() const { return Applied.Operands.size(); }
  };

  Smt scale();
  Smt leavingOut(Smt Condition, const llvm::Twine &Why);
  Smt isUnfinished(Side Which, const Place &From);
  Scalar element(const Term &Typed) const;
  Smt length(const Term &Typed) const { return Owner.length(Typed.Ty.Shape); }
  Value poison(unsigned Bits) const;
  Smt asBit(Smt Condition) const;
  Smt lengthBits(const Term &Typed, unsigned Width);
  Smt laneAsBits(Smt Lane, const Term &Typed, unsigned Width);
  Smt bitsAsLane(Smt Bits, const Term &Typed);
  void relate(Smt Lane, Smt Bits, const Term &Typed, bool FromLane);

  Place top(Side Which) const;
  Place below(const Site &At, unsigned Position) const;
  Value shared(Key Wanted, const Place &From,
               llvm::function_ref<Value()> Compute);
  Value read(const Term &Part, Smt Lane, Place From);
  Value operand(const Site &At, unsigned Position, Smt Lane);
  Value settled(const Site &At, unsigned Position, Smt Lane);
  Smt isSet(const Term &Condition, Place From);
  Pointer pointer(const Site &At, unsigned Position, Smt Lane);
  Smt varies(const Site &At, unsigned Position, Smt Lane);
  Smt broken(const Execution::Check &Checked, const Place &From);
  void asShown(Side Which, llvm::function_ref<void(const Place &)> Compute);

  Value output(const Site &At, Smt Lane);
  Value anyOutput(const Site &At, Smt Lane);
  Value chosen(const Site &At, llvm::function_ref<Value(unsigned)> Arm);
  Value restricted(const Site &At, Smt Lane);
  Smt isInClass(Smt Bits, const Term &Typed, llvm::FPClassTest Classes);
  Value fromCaller(const Site &At, Smt Lane);
  Value offset(const Site &At, Smt Lane);
  Value related(const Site &At, Smt Lane);
  Value pure(const Site &At, Smt Lane);
  Value declared(const Site &At, const Expr &Part, Smt Lane);

  // In EncodeCells.cpp.
  Value cell(const Site &User, unsigned Position, const Pointer &Byte,
             unsigned Part);
  Value cell(const Site &State, const Pointer &Byte, unsigned Part);
  Value unknownCell(const llvm::Twine &Name, const Pointer &Byte, unsigned Part,
                    bool IsPublic = true);
  Value initial(const Pointer &Byte, unsigned Part);
  Value storedPart(const Site &Store, Smt Lane, unsigned Position,
                   unsigned Part);
  Value afterStore(const Site &Store, const Pointer &Byte, unsigned Part);
  Value afterScalableStore(const Site &Store, const Pointer &Byte,
                           unsigned Part);
  Value afterBlockWrite(const Site &Write, const Pointer &Byte, unsigned Part);
  Value afterCall(const Site &Call, const Pointer &Byte, unsigned Part);
  Pointer lanePointer(const Site &Access, Smt Lane, const Term &Typed,
                      Smt Bytes);
  Value load(const Site &At, Smt Lane);
  Pointer observedByte(const Site &At, Smt Lane);
  Value observed(const Site &At, Smt Lane);
  void countRoom(const Site &At, Smt Lane, Smt Contains);
  Smt faults(const Site &At, Smt Lane);
  Smt overlaps(const Site &At);

  Encoder &Owner;
  Solver &Z;
  const Execution &Run;
  Smt True, False, Zero;
  Objects Heap;

  struct Remembered {
    Value Found;
    bool Opens;
  };
  /// What the current evaluation of a root has found.
  std::map<Key, Remembered> Memo;
  /// By the id of its address, each pointer that was stored.
  llvm::DenseMap<unsigned, Pointer> StoredPointers;
  /// By the id of its root, each address of an unknown lane.
  struct LaneAddress {
    Pointer First;
    Smt Lane, Bytes;
  };
  llvm::DenseMap<unsigned, LaneAddress> LaneAddresses;
  /// By a phi and its lane, the operand and lane that it stands
  /// for.
  llvm::DenseMap<std::pair<uint64_t, unsigned>, std::pair<unsigned, Smt>>
      Counterparts;
  /// How often something was used that depends on the path to it.
  unsigned PathReads = 0;
};

} // namespace lanefold

#endif
