#include "cli/impact/Reduce.h"

#include "cli/impact/Modules.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefold {
namespace {

/// The instructions of all the candidates together.
constexpr int64_t Budget = 60'000;
/// Reading a candidate is this many times cheaper than trying it.
constexpr size_t ReadingDiscount = 16;

/// Moves the body of F into a function whose parameters are those of Inputs
/// that are used. With a Result, it returns that as soon as it is computed.
Function &withSignature(Function &F, SmallVector<Value *> Inputs,
                        Instruction *Result = nullptr) {
  erase_if(Inputs, std::mem_fn(&Value::use_empty));
  Function *New = Function::Create(
      FunctionType::get(Result ? Result->getType() : F.getReturnType(),
                        map_to_vector(Inputs, std::mem_fn(&Value::getType)),
                        false),
      F.getLinkage(), "", F.getParent());
  New->takeName(&F);
  New->addFnAttrs(AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs())
                      .removeAttribute(Attribute::Memory));
  New->setPersonalityFn(F.hasPersonalityFn() ? F.getPersonalityFn() : nullptr);
  New->splice(New->end(), &F);
  for (auto [Input, Parameter] : zip(Inputs, New->args())) {
    Input->replaceAllUsesWith(&Parameter);
    // A rule's guard may rest on these.
    if (auto *Old = dyn_cast<Argument>(Input))
      New->addParamAttrs(Parameter.getArgNo(),
                         AttrBuilder(F.getContext(), Old->getAttributes())
                             .removeAttribute(Attribute::Returned));
  }
  if (Result) {
    for (BasicBlock &Block : *New)
      if (isa<ReturnInst>(Block.getTerminator()))
        changeToUnreachable(Block.getTerminator());
    BasicBlock *Block = Result->getParent();
    Block->splitBasicBlock(*Result->getInsertionPointAfterDef());
    ReplaceInstWithInst(Block->getTerminator(),
                        ReturnInst::Create(F.getContext(), Result));
  }
  return *New;
}

SmallVector<Value *> parameters(Function &F) {
  return SmallVector<Value *>(make_pointer_range(F.args()));
}

using Edit = Function &(*)(Function &, ArrayRef<Instruction *>);

/// Each instruction goes, and its users get a parameter instead.
Function &cut(Function &F, ArrayRef<Instruction *> Chosen) {
  SmallVector<Instruction *> Going(make_filter_range(Chosen, [](auto *Part) {
    return !Part->isTerminator() && !Part->isEHPad() &&
           !Part->getType()->isTokenTy();
  }));
  for (Instruction *Part : Going)
    Part->dropAllReferences();
  SmallVector<Value *> Inputs = parameters(F);
  append_range(Inputs, Going);
  Function &New = withSignature(F, Inputs);
  for (Instruction *Part : Going)
    Part->eraseFromParent();
  return New;
}

template <bool Taken>
Function &decideBranches(Function &F, ArrayRef<Instruction *> Chosen) {
  for (Instruction *Part : Chosen)
    if (auto *Branch = dyn_cast<BranchInst>(Part);
        Branch && Branch->isConditional())
      Branch->setCondition(ConstantInt::getBool(F.getContext(), Taken));
  return F;
}

Function &returnEarly(Function &F, ArrayRef<Instruction *> Chosen) {
  Instruction *Result = Chosen.front();
  return Result->getType()->isVectorTy() && !Result->isTerminator()
             ? withSignature(F, parameters(F), Result)
             : F;
}

Function &tidy(Function &F) {
  removeUnreachableBlocks(F);
  for (BasicBlock &Block : make_early_inc_range(F))
    MergeBlockIntoPredecessor(&Block);
  SmallVector<WeakTrackingVH> All(make_pointer_range(instructions(F)));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(All);
  return withSignature(F, parameters(F));
}

class Reducer {
public:
  Reducer(std::string Extracted, function_ref<bool(StringRef)> IsInteresting)
      : Best(std::move(Extracted)), IsInteresting(IsInteresting),
        Size(Extract(Best).function().getInstructionCount()) {}

  std::string run() {
    for (size_t Earlier = 0; std::exchange(Earlier, Size) != Size;)
      for (size_t Chunk = (Size + 1) / 2; Chunk; Chunk /= 2)
        for (Edit Change :
             {returnEarly, decideBranches<true>, decideBranches<false>, cut})
          for (size_t End = Size; End && Left > 0;) {
            size_t Start = End - std::min(End, Chunk);
            attempt(Change, Start, End);
            End = std::min(Start, Size);
          }
    return Best;
  }

private:
  void attempt(Edit Change, size_t Start, size_t End) {
    Extract Read(Best);
    SmallVector<Instruction *> All(
        make_pointer_range(instructions(Read.function())));
    Function &Edited =
        tidy(Change(Read.function(), ArrayRef(All).slice(Start, End - Start)));
    size_t NewSize = Edited.getInstructionCount();
    Left -=
        static_cast<int64_t>(NewSize < Size ? NewSize : Size / ReadingDiscount);
    if (NewSize >= Size || verifyFunction(Edited))
      return;
    if (std::string Text = extractFunction(Edited); IsInteresting(Text)) {
      Best = std::move(Text);
      Size = NewSize;
    }
  }

  std::string Best;
  function_ref<bool(StringRef)> IsInteresting;
  size_t Size;
  int64_t Left = Budget;
};

} // namespace

std::string reduce(std::string Extracted,
                   function_ref<bool(StringRef)> IsInteresting) {
  return Reducer(std::move(Extracted), IsInteresting).run();
}

} // namespace lanefold
