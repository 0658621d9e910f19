// A JIT for swizzles. `swizzle-jit wzyx yxwz` compiles a function that applies
// each in turn, and calls it on (1, 2, 3, 4).

#include "SwizzleRules.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

static const ExitOnError Check("swizzle-jit: ");

static orc::ThreadSafeModule translate(ArrayRef<char *> Swizzles) {
  auto Context = std::make_unique<LLVMContext>();
  auto Code = std::make_unique<Module>("swizzles", *Context);
  IRBuilder<> Builder(*Context);
  auto *Apply =
      cast<Function>(Code->getOrInsertFunction("apply", Builder.getVoidTy(),
                                               Builder.getPtrTy())
                         .getCallee());
  Builder.SetInsertPoint(BasicBlock::Create(*Context, "", Apply));
  Value *Vector =
      Builder.CreateAlignedLoad(FixedVectorType::get(Builder.getInt32Ty(), 4),
                                Apply->getArg(0), Align(4));
  constexpr StringRef Lanes = "xyzw";
  for (StringRef Swizzle : Swizzles) {
    if (Swizzle.size() != 4 ||
        Swizzle.find_first_not_of(Lanes) != StringRef::npos)
      Check(
          createStringError("'" + Swizzle + "' is not four of x, y, z and w"));
    SmallVector<int> Mask;
    for (char Lane : Swizzle)
      Mask.push_back(static_cast<int>(Lanes.find(Lane)));
    Vector = Builder.CreateShuffleVector(Vector, Mask);
  }
  Builder.CreateAlignedStore(Vector, Apply->getArg(0), Align(4));
  Builder.CreateRetVoid();
  return {std::move(Code), std::move(Context)};
}

/// The combiner takes its costs and its legal instructions from the target, so
/// the IR must name the one that the JIT compiles for.
static void optimize(Module &Code, TargetMachine &Machine,
                     lanefold::Combiner &Rules) {
#if LLVM_VERSION_MAJOR >= 21
  Code.setTargetTriple(Machine.getTargetTriple());
#else
  Code.setTargetTriple(Machine.getTargetTriple().str());
#endif
  for (Function &F : Code) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr("target-cpu", Machine.getTargetCPU());
    F.addFnAttr("target-features", Machine.getTargetFeatureString());
    TargetTransformInfo Costs = Machine.getTargetTransformInfo(F);
    Rules.run(F, [&]() -> const TargetTransformInfo & { return Costs; });
    outs() << F;
  }
}

int main(int Count, char **Arguments) {
  InitLLVM Initialized(Count, Arguments);
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  auto Host = Check(orc::JITTargetMachineBuilder::detectHost());
  std::unique_ptr<TargetMachine> Machine = Check(Host.createTargetMachine());
  auto Jit =
      Check(orc::LLJITBuilder().setJITTargetMachineBuilder(Host).create());

  // This JIT compiles on one thread. With several, give each a combiner.
  lanefold::Combiner Rules(lanefold::swizzleRules());
  Jit->getIRTransformLayer().setTransform(
      [&](orc::ThreadSafeModule Unit,
          const orc::MaterializationResponsibility &)
          -> Expected<orc::ThreadSafeModule> {
        Unit.withModuleDo(
            [&](Module &Code) { optimize(Code, *Machine, Rules); });
        return Unit;
      });

  Check(Jit->addIRModule(translate({Arguments + 1, Arguments + Count})));
  int32_t Vector[] = {1, 2, 3, 4};
  Check(Jit->lookup("apply")).toPtr<void(int32_t *)>()(Vector);
  interleaveComma(Vector, outs());
  outs() << "\n";
}
