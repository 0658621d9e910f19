// Makes the terms of an Execution, and collects what its two functions do that
// a caller can see.

#ifndef LANEFOLD_VERIFY_PAIR_EXECUTIONBUILDER_H
#define LANEFOLD_VERIFY_PAIR_EXECUTIONBUILDER_H

#include "verify/encode/Execution.h"
#include "verify/pair/PairBuilder.h"

#include <map>

namespace llvm {
class BasicBlock;
class GlobalValue;
} // namespace llvm

namespace lanefold {

/// The scalars and vectors that a value consists of, in order.
using Fields = llvm::SmallVector<const Term *, 1>;

struct FieldLayout {
  llvm::Type *Ty;
  /// Unset if it depends on vscale.
  std::optional<uint64_t> Offset;
};
llvm::SmallVector<FieldLayout, 1> fieldsOf(llvm::Type &Ty,
                                           const llvm::DataLayout &Layout);

/// A point at which a function hands values and memory to someone else.
struct Handover {
  const Term *When;
  Fields Values;
  /// Null if the other side cannot see it.
  const Term *Memory;
};

/// The return, or the call of one function as the n-th call.
struct Event {
  std::string What;
  /// At most one of a side's happens.
  std::array<llvm::SmallVector<Handover, 1>, 2> Sites;
  /// What the callee does, which is the same for both sides.
  Fields Results;
  const Term *Returns = nullptr;
};

/// A loop of the source, of which one round is read.
struct CutLoop {
  const llvm::BasicBlock *Header;
  Handover Entry, Back;
  /// The phis' values in that round, and whether it is run.
  Fields Carried;
  const Term *GoesOn;
};

class ExecutionBuilder : public PairBuilder {
public:
  ExecutionBuilder(Program &Scope, const llvm::DataLayout &Layout);

  Execution &run() { return *Run; }
  void doubt(const llvm::Twine &Why);

  Term &node(Node Meaning, Type Ty, llvm::ArrayRef<const Term *> Operands);
  const Term &nextMemory(Node Meaning, llvm::ArrayRef<const Term *> Operands);
  /// Of the type of Like, with other lanes.
  Type withLanes(Type Like, Scalar Lane) { return {Like.Shape, element(Lane)}; }
  Scalar lanesOf(const Term &Typed) {
    return pair().Elements[Typed.Ty.Element].Known.value_or(Scalar{});
  }
  unsigned offsetBits(const Term &Pointer) {
    return lanesOf(Pointer).Bits - ObjectBits;
  }
  const Term &number(uint64_t Value, unsigned Bits);
  const Term &size(llvm::TypeSize Size, unsigned Bits);
  const Term &input(Type Ty, const llvm::Twine &Name);
  /// As input, but a pointer cannot be to a private object.
  const Term &fromCaller(const Term &Given, unsigned Object = 0);

  const Term &choose(const Term &Test, const Term &Then, const Term &Else);
  Fields choose(const Term &Test, const Fields &Then, const Fields &Else);
  const Term &both(const Term &A, const Term &B) { return choose(A, B, False); }
  const Term &either(const Term &A, const Term &B) {
    return choose(A, True, B);
  }
  const Term &negate(const Term &A) { return choose(A, False, True); }
  const Term &compare(unsigned Predicate, const Term &A, const Term &B,
                      unsigned Flags = 0);

  /// Gives it the first free number from Known.Number on.
  unsigned addObject(KnownObject Known);
  const Term &pointerTo(unsigned Object, Type Ty);
  const Term &global(const llvm::GlobalValue &Named);

  /// Without Bytes, how many are written is not known.
  void noteWrite(const Term &Pointer, std::optional<llvm::TypeSize> Bytes,
                 Side By, std::optional<Type> Stored = {});
  void noteAccess(const Term &Pointer);

  /// Once both functions are read.
  std::unique_ptr<ConcretePair> finish();

  const Term &True, &False;
  const Term *InitialMemory;
  Event Return;
  /// By how many calls came before, and the callee with its types.
  std::map<std::pair<unsigned, std::string>, Event> Calls;
  std::vector<CutLoop> Loops;
  /// At the headers of those loops: for each, from outside and from within.
  std::vector<Event> Arrivals;
  /// By callee, what its calls promise.
  llvm::StringMap<std::string> Behaviours;

private:
  struct Write {
    const Term *Pointer;
    llvm::TypeSize Bytes;
    std::optional<Type> Stored;
  };

  // In Outputs.cpp.
  bool hasLocals() const;
  void addOutputs(const Event &Seen);
  void addMemoryOutputs(const Event &Seen,
                        const std::array<Handover, 2> &Sides);
  void addOutput(Execution::Output::Form Kind, const llvm::Twine &What,
                 const std::array<Handover, 2> &Sides, size_t Group,
                 llvm::function_ref<const Term *(const Handover &)> Shown);

  const llvm::DataLayout &Layout;
  std::shared_ptr<Execution> Run = std::make_shared<Execution>();
  llvm::DenseMap<const llvm::GlobalValue *, const Term *> Globals;
  std::vector<Write> Writes;
  llvm::SmallVector<unsigned, 1> PointerWidths;
};

} // namespace lanefold

#endif
