// All that differs between LLVM 19, 20, 21 and 22: first in meaning, then in
// the API. Rules are proved against LLVM 22's LangRef, so what an earlier
// release lacks, or defines otherwise, is off there.

#ifndef LANEFOLD_RUNTIME_RELEASES_H
#define LANEFOLD_RUNTIME_RELEASES_H

#include "lanefold/Flags.h"

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/DebugCounter.h"

#if LLVM_VERSION_MAJOR >= 21
#include "llvm/Support/KnownFPClass.h"
#endif

#if LLVM_VERSION_MAJOR < 19 || LLVM_VERSION_MAJOR > 22
#error "what lanefold's operations mean is known only for LLVM 19 to 22"
#endif

// A loader binds data before it runs any code. Without this, an earlier LLVM
// would stop at these names, before the plugin can say what is wrong.
#if LLVM_VERSION_MAJOR >= 22 && defined(__ELF__)
__asm__(".weak _ZN4llvm11APFloatBase13semIEEEsingleE\n"
        ".weak _ZN4llvm11APFloatBase18semPPCDoubleDoubleE");
#endif

namespace lanefold::release {

/// Whether a call of this name means what a rule takes it to mean. An intrinsic
/// with other types needs no entry, since it then fits no operation.
inline bool definesAlike([[maybe_unused]] llvm::StringRef Callee) {
#if LLVM_VERSION_MAJOR < 22
  // LLVM 19 orders no zeros, and takes a signalling NaN for a quiet one.
  constexpr llvm::StringRef Changed[] = {
      "llvm.minnum",    "llvm.vector.reduce.fmin",
      "llvm.vp.minnum", "llvm.vp.reduce.fmin",
      "llvm.maxnum",    "llvm.vector.reduce.fmax",
      "llvm.vp.maxnum", "llvm.vp.reduce.fmax"};
  // There a limit of zero gives poison.
  if (Callee == "llvm.get.active.lane.mask")
    return false;
  return !llvm::is_contained(Changed, Callee);
#else
  return true;
#endif
}

/// The flags that a new instruction may be given. To drop one is always right.
inline unsigned flagsAlike([[maybe_unused]] const llvm::Instruction &New) {
#if LLVM_VERSION_MAJOR < 22
  // In LLVM 19 these also rule out the operands that are not chosen.
  if (llvm::isa<llvm::SelectInst, llvm::PHINode>(New))
    return ~unsigned{NoNaNs | NoInfinities};
#endif
  return ~0U;
}

inline void setSameSign([[maybe_unused]] llvm::ICmpInst &Compare,
                        [[maybe_unused]] bool Set) {
#if LLVM_VERSION_MAJOR >= 20
  Compare.setSameSign(Set);
#endif
}

#if LLVM_VERSION_MAJOR >= 20
using llvm::Intrinsic::getOrInsertDeclaration;
using llvm::Intrinsic::isTargetIntrinsic;
using llvm::Intrinsic::lookupIntrinsicID;
#else
inline llvm::Function *
getOrInsertDeclaration(llvm::Module *Whole, llvm::Intrinsic::ID Id,
                       llvm::ArrayRef<llvm::Type *> Overloads) {
  return llvm::Intrinsic::getDeclaration(Whole, Id, Overloads);
}
inline bool isTargetIntrinsic(llvm::Intrinsic::ID Id) {
  return llvm::Function::isTargetIntrinsic(Id);
}
inline llvm::Intrinsic::ID lookupIntrinsicID(llvm::StringRef Name) {
  return llvm::Function::lookupIntrinsicID(Name);
}
#endif

inline llvm::AttributeList intrinsicAttributes(llvm::Intrinsic::ID Id,
                                               llvm::FunctionType *Signature) {
#if LLVM_VERSION_MAJOR >= 21
  return llvm::Intrinsic::getAttributes(Signature->getContext(), Id, Signature);
#else
  return llvm::Intrinsic::getAttributes(Signature->getContext(), Id);
#endif
}

#if LLVM_VERSION_MAJOR >= 21
using llvm::computeKnownBits;
using llvm::computeKnownFPClass;

inline unsigned computeNumSignBits(const llvm::Value *V,
                                   const llvm::SimplifyQuery &Query) {
  return llvm::ComputeNumSignBits(V, Query.DL, Query.AC, Query.CxtI, Query.DT);
}
inline bool isKnownToBeAPowerOfTwo(const llvm::Value *V,
                                   const llvm::SimplifyQuery &Query) {
  return llvm::isKnownToBeAPowerOfTwo(V, /*OrZero=*/false, Query);
}

inline const llvm::Triple &tripleOf(const llvm::Module &Whole) {
  return Whole.getTargetTriple();
}
#else
inline llvm::KnownBits computeKnownBits(const llvm::Value *V,
                                        const llvm::SimplifyQuery &Query) {
  return llvm::computeKnownBits(V, 0, Query);
}
inline llvm::KnownFPClass
computeKnownFPClass(const llvm::Value *V, llvm::FPClassTest Class,
                    const llvm::SimplifyQuery &Query) {
  return llvm::computeKnownFPClass(V, Class, 0, Query);
}
inline unsigned computeNumSignBits(const llvm::Value *V,
                                   const llvm::SimplifyQuery &Query) {
  return llvm::ComputeNumSignBits(V, Query.DL, 0, Query.AC, Query.CxtI,
                                  Query.DT);
}
inline bool isKnownToBeAPowerOfTwo(const llvm::Value *V,
                                   const llvm::SimplifyQuery &Query) {
  return llvm::isKnownToBeAPowerOfTwo(V, Query.DL, /*OrZero=*/false, 0,
                                      Query.AC, Query.CxtI, Query.DT);
}

/// Good until the next call on this thread. Parsing each time would be slow.
inline const llvm::Triple &tripleOf(const llvm::Module &Whole) {
  thread_local llvm::Triple Last;
  if (Last.str() != Whole.getTargetTriple())
    Last = llvm::Triple(Whole.getTargetTriple());
  return Last;
}
#endif

/// Null if the program has no such target.
inline llvm::MCSubtargetInfo *createSubtarget(const llvm::Triple &Parsed,
                                              llvm::StringRef CPU,
                                              llvm::StringRef Features) {
#if LLVM_VERSION_MAJOR >= 22
  const llvm::Triple &Triple = Parsed;
#else
  const std::string &Triple = Parsed.str();
#endif
  std::string Error;
  const llvm::Target *Found = llvm::TargetRegistry::lookupTarget(Triple, Error);
  return Found ? Found->createMCSubtargetInfo(Triple, CPU, Features) : nullptr;
}

/// Takes what LLVM 22's does, with the same Rest in every release.
template <typename... Arguments>
llvm::InstructionCost
getShuffleCost(const llvm::TargetTransformInfo &Costs,
               llvm::TargetTransformInfo::ShuffleKind Kind,
               llvm::VectorType *Result, llvm::VectorType *Source,
               llvm::ArrayRef<int> Mask, Arguments... Rest) {
#if LLVM_VERSION_MAJOR >= 21
  return Costs.getShuffleCost(Kind, Result, Source, Mask, Rest...);
#else
  bool Inserts = Kind == llvm::TargetTransformInfo::SK_InsertSubvector;
  return Costs.getShuffleCost(Kind, Inserts ? Result : Source, Mask, Rest...);
#endif
}

inline llvm::InstructionCost getCmpSelInstrCost(
    const llvm::TargetTransformInfo &Costs, unsigned Opcode, llvm::Type *Values,
    llvm::Type *Condition, llvm::CmpInst::Predicate Predicate,
    llvm::TargetTransformInfo::TargetCostKind Kind,
    [[maybe_unused]] llvm::TargetTransformInfo::OperandValueInfo First,
    [[maybe_unused]] llvm::TargetTransformInfo::OperandValueInfo Second) {
#if LLVM_VERSION_MAJOR >= 20
  return Costs.getCmpSelInstrCost(Opcode, Values, Condition, Predicate, Kind,
                                  First, Second);
#else
  return Costs.getCmpSelInstrCost(Opcode, Values, Condition, Predicate, Kind);
#endif
}

/// Cost must be valid.
inline int64_t valueOf(const llvm::InstructionCost &Cost) {
#if LLVM_VERSION_MAJOR >= 21
  return Cost.getValue();
#else
  return *Cost.getValue();
#endif
}

/// All combiners in a process share it: a second one would hide the first.
#if LLVM_VERSION_MAJOR >= 22
using Counter = llvm::DebugCounter::CounterInfo &;
inline Counter sharedCounter(llvm::StringRef Name, llvm::StringRef Help) {
  if (auto *Known = llvm::DebugCounter::instance().getCounterInfo(Name))
    return *Known;
  static llvm::DebugCounter::CounterInfo Own(Name, Help);
  return Own;
}
#else
using Counter = unsigned;
inline Counter sharedCounter(llvm::StringRef Name, llvm::StringRef Help) {
  Counter Known = llvm::DebugCounter::instance().getCounterId(Name.str());
  return Known ? Known : llvm::DebugCounter::registerCounter(Name, Help);
}
#endif

/// Before LLVM 21, the nearest places after the vectorizers are at the end.
template <typename PassBuilder, typename Callback>
void registerAfterVectorizers(PassBuilder &Builder, const Callback &Add) {
#if LLVM_VERSION_MAJOR >= 21
  Builder.registerVectorizerEndEPCallback(Add);
#else
  Builder.registerOptimizerLastEPCallback(Add);
  Builder.registerFullLinkTimeOptimizationLastEPCallback(Add);
#endif
}

} // namespace lanefold::release

#endif
