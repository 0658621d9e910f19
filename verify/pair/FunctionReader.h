// Runs one function of a pair on terms in place of values.

#ifndef LANEFOLD_VERIFY_PAIR_FUNCTIONREADER_H
#define LANEFOLD_VERIFY_PAIR_FUNCTIONREADER_H

#include "verify/pair/Effects.h"
#include "verify/pair/ExecutionBuilder.h"
#include "verify/pair/Promises.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lanefold {

class FunctionReader {
public:
  FunctionReader(ExecutionBuilder &Build, const llvm::Function &Read,
                 const llvm::Function &Source, Side Which);

  /// Given keeps all of the attributes but for those in Left.
  void setArgument(const llvm::Argument &Formal, const Fields &Given,
                   const Promises &Left);
  /// Each loop runs at most Rounds times; with 0, it is read for induction.
  void run(unsigned Rounds);

private:
  /// All that is known on the way into a block, or at an instruction.
  struct State {
    const Term *Reached, *Memory;
    /// For each number, whether that many calls were made.
    llvm::SmallVector<const Term *, 2> CallCounts;
    llvm::MapVector<const llvm::Value *, Fields> Values;
  };

  void visit(const llvm::BasicBlock &Block);
  /// Merges the ways into Block that are waiting; false if there is none.
  bool gather(const llvm::BasicBlock &Block);
  void merge(const State &Other);
  void leave(const llvm::BasicBlock &From, const llvm::BasicBlock &To,
             const Term &When);
  void terminate(const llvm::Instruction &Last);
  void giveBack(const llvm::ReturnInst &Return);

  /// Broken is a node of lanes that have undefined behaviour.
  void check(Node Broken, Type Lanes, llvm::ArrayRef<const Term *> Operands);
  void checkNever(const Term &When);
  const Term &defined(const Term &Given);
  Fields keeping(const Promises &Made, Fields Given);

  // In ReadInduction.cpp.
  void runOneRound(llvm::ArrayRef<const llvm::BasicBlock *> Loop);
  Handover arrive(const llvm::BasicBlock &Header);
  Fields counterparts(const CutLoop &Cut, const llvm::BasicBlock &Header,
                      const Fields &Entering, const Fields &Values);

  // In ReadValues.cpp.
  Fields fields(const llvm::Value &From);
  const Term &value(const llvm::Value &From) { return *fields(From)[0]; }
  Fields constant(const llvm::Constant &From);
  Fields compute(const llvm::Instruction &I);
  Fields operation(const llvm::Instruction &I, PairBuilder::OperandReader Read);
  Fields withFastMath(const llvm::Instruction &I, Fields Given);
  Fields aggregate(const llvm::Instruction &I);

  // In ReadMemory.cpp.
  const Term &elementPointer(const llvm::GetElementPtrInst &Step);
  const Term &allocate(const llvm::AllocaInst &Local);
  void setLifetime(const llvm::AllocaInst &Local, const Term &Pointer,
                   bool Starts);
  void checkAccess(const Term &Pointer, const Term &Bytes, uint64_t Alignment,
                   bool Writes, Type Lanes = {}, const Term *Mask = nullptr);
  void noteLanes(Type Ty, bool Writes);
  Fields loadOrStore(const llvm::Instruction &I);
  void blockWrite(const llvm::MemIntrinsic &Write,
                  PairBuilder::OperandReader Read);
  Fields declaredAccess(const llvm::CallInst &Call, Term &Applied);

  // In ReadCalls.cpp.
  Fields call(const llvm::CallInst &Call);
  std::optional<Fields> knownCall(const llvm::CallInst &Call);
  void assume(const llvm::CallInst &Call);
  Fields unknownCall(const llvm::CallInst &Call);
  Fields pureCall(const llvm::CallInst &Call, const std::string &Callee,
                  const Fields &Arguments);
  Fields visibleCall(const llvm::CallInst &Call, const std::string &Callee,
                     const Fields &Arguments);

  ExecutionBuilder &Build;
  const llvm::Function &Read, &Source;
  const llvm::DataLayout &Layout;
  Side Which;
  Execution::Function &Traced;
  State Now;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<State, 0>> Waiting;
  /// The instruction or argument that is being read.
  const llvm::Value *Current = nullptr;
  Effects Found;
  size_t LoopsRead = 0;
};

} // namespace lanefold

#endif
