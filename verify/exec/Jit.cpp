#include "verify/exec/Jit.h"

#include "verify/exec/Compile.h"
#include "verify/exec/CrashRecovery.h"
#include "verify/exec/Packing.h"
#include "verify/exec/Targets.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefold {

using EntryPoint = void(const uint8_t *, uint8_t *);

/// The interpreter's objects, with their addresses counted from Base.
struct Objects {
  explicit Objects(const MemoryInput &Input, LLVMContext &Context) {
    const auto &Readable = Input.Allowed.Readable;
    Bytes.resize(ObjectSpacing *
                 (Readable.empty() ? 1 : Readable.rbegin()->first + 2));
    Base = alignAddr(Bytes.data(), Align(ObjectSpacing));
    for (auto [Begin, End] : make_second_range(Readable))
      for (uint64_t Address = Begin;
           Address < std::min(End, Begin + ObjectBytes); ++Address)
        at(Address) = laneBits(Input.byte(Address, Context)).getZExtValue();
  }

  uint8_t &at(uint64_t Address) {
    return Bytes[Base - reinterpret_cast<uintptr_t>(Bytes.data()) + Address];
  }

  std::vector<uint8_t> Bytes;
  uintptr_t Base;
};

static Lanes call(EntryPoint *Entry, const FunctionInput &Input,
                  llvm::Type *Result) {
  std::vector<uint8_t> Out(packedSize(Result));
  if (!Input.Memory) {
    Entry(packed(Input.Arguments).data(), Out.data());
    return unpacked(Out, Result);
  }
  Objects Memory(*Input.Memory, Result->getContext());
  std::vector<ValueSets> Arguments = Input.Arguments;
  for (ValueSets &Value : Arguments)
    for (ValueSet &Lane : Value)
      if (llvm::Type *Ty = Lane[0]->getType(); Ty->isPointerTy())
        Lane = {pointerAt(Ty, laneBits(Lane[0]).getZExtValue() + Memory.Base)};
  Entry(packed(Arguments).data(), Out.data());
  Lanes Actual = unpacked(Out, Result, 1, Memory.Base);
  for (uint64_t Address : Input.Memory->Allowed.Written)
    Actual.push_back(ConstantInt::get(
        llvm::Type::getInt8Ty(Result->getContext()), Memory.at(Address)));
  return Actual;
}

Jit::Jit(Program &Scope) : Scope(Scope), Features(sys::getHostCPUFeatures()) {
  initializeTargets();
  ExitOnError OrExit("lanefold: error: cannot start LLVM's JIT: ", 2);
  orc::JITTargetMachineBuilder Machine =
      OrExit(orc::JITTargetMachineBuilder::detectHost());
  // LLVM rounds to bfloat with these, though they flush denormals.
  Machine.addFeatures({"-avx512bf16", "-avxneconvert"});
  Machine.setCodeGenOptLevel(CodeGenOptLevel::None)
      .setRelocationModel(Reloc::PIC_)
      .setCodeModel(CodeModel::Small);
  Host = OrExit(Machine.createTargetMachine());
  Linker = OrExit(orc::LLJITBuilder()
                      .setJITTargetMachineBuilder(std::move(Machine))
                      .create());
  // A missing library function also fails the lookup, which `run` returns.
  Linker->getExecutionSession().setErrorReporter(consumeError);
}

Jit::~Jit() = default;

bool Jit::has(const Binding &Spelling) const {
  if (Spelling.Kind == Binding::Instruction)
    return true;
  StringRef Target = intrinsicPrefix(Spelling.Name);
  return Intrinsic::lookupIntrinsicID(Spelling.Name) &&
         (Target.empty() || Target == Triple::getArchTypePrefix(
                                          Host->getTargetTriple().getArch())) &&
         all_of(split(Spelling.Feature, ','), [&](StringRef Feature) {
           return Feature.empty() || Features.lookup(Feature);
         });
}

bool Jit::canRun(const Function &F) const {
  if (F.getDataLayout().isLittleEndian() != sys::IsLittleEndianHost ||
      F.getDenormalModeRaw() != DenormalMode::getIEEE() ||
      any_of(F.getFunctionType()->subtypes(),
             [](llvm::Type *Ty) { return Ty->isScalableTy(); }))
    return false;
  return all_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      return !I.getType()->isScalableTy() && !I.isVolatile() && !I.isAtomic() &&
             (!isa<StoreInst>(I) || usesHeap(I));
    Intrinsic::ID Id = Call->getIntrinsicID();
    if (!Id || !Intrinsic::isTargetIntrinsic(Id))
      return Id != Intrinsic::not_intrinsic;
    StringRef Name = Intrinsic::getBaseName(Id);
    return any_of(Scope.operationsFor(Name, /*WithMemory=*/true),
                  [&](const Operation *Op) {
                    return any_of(Op->Bindings, [&](const Binding &Spelling) {
                      return Spelling.Name == Name && has(Spelling);
                    });
                  });
  });
}

Expected<std::vector<std::vector<Lanes>>>
Jit::run(ArrayRef<const Function *> Functions, ArrayRef<FunctionInput> Inputs) {
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Unit = CloneModule(
      *Functions[0]->getParent(), Copies,
      [&](const GlobalValue *G) { return is_contained(Functions, G); });
  Unit->setTargetTriple(Host->getTargetTriple());
  Unit->setDataLayout(Host->createDataLayout());
  auto EntryName = [](size_t Position) { return "entry" + utostr(Position); };
  for (auto [Position, F] : enumerate(Functions))
    passInMemory(*cast<Function>(Copies[F]), EntryName(Position));

  Expected<std::unique_ptr<MemoryBuffer>> Object = compileObject(*Unit, *Host);
  if (!Object)
    return Object.takeError();
  orc::ResourceTrackerSP Code =
      Linker->getMainJITDylib().createResourceTracker();
  scope_exit Unload([&] { consumeError(Code->remove()); });
  if (Error Failed = Linker->addObjectFile(Code, std::move(*Object)))
    return Failed;
  std::vector<std::vector<Lanes>> Results(Functions.size());
  for (auto [Position, F] : enumerate(Functions)) {
    Expected<orc::ExecutorAddr> Entry = Linker->lookup(EntryName(Position));
    if (!Entry)
      return Entry.takeError();
    auto CallAll = [&, F = F, Position = Position] {
      for (const FunctionInput &Input : Inputs)
        Results[Position].push_back(
            call(Entry->toPtr<EntryPoint>(), Input, F->getReturnType()));
    };
    if (std::string Crash = crashOf(CallAll); !Crash.empty())
      return createStringError(Crash);
  }
  return Results;
}

} // namespace lanefold
