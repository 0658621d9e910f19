#include "verify/exec/Emulator.h"

#include "verify/exec/Compile.h"
#include "verify/exec/Packing.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <csignal>
#include <cstring>
#include <sys/resource.h>

using namespace llvm;

namespace lanefold {

struct Platform {
  StringRef Prefix, Triple, Linker, Runner;
  /// The runner's option, and its value.
  StringRef Option, Value;
  /// Linux's system calls; null where the runner reads the results itself.
  const char *Instruction = nullptr, *Registers = nullptr;
  unsigned Write = 0, Exit = 0;
};

constexpr const char *NodeScript = R"(
  const fs = require('fs');
  if (parseInt(process.versions.node) < 21)
    require('v8').setFlagsFromString('--experimental-wasm-relaxed-simd');
  const code = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
  const {_start, memory, results} = new WebAssembly.Instance(code).exports;
  fs.writeSync(1, new Uint8Array(memory.buffer, results.value, _start()));)";

/// The vector lengths are those of EmulatedVScale.
constexpr Platform Platforms[] = {
    {"aarch64", "aarch64-linux-gnu", "ld.lld", "qemu-aarch64", "-cpu",
     "max,sve-default-vector-length=32", "svc #0", "={x0},{x8},0,{x1},{x2}", 64,
     93},
    {"riscv", "riscv64-linux-gnu", "ld.lld", "qemu-riscv64", "-cpu",
     "rv64,v=true,vlen=128,vext_spec=v1.0", "ecall",
     "={x10},{x17},0,{x11},{x12}", 64, 93},
    {"x86", "x86_64-linux-gnu", "ld.lld", "qemu-x86_64", "-cpu", "max",
     "syscall", "={ax},0,{di},{si},{dx},~{cx},~{r11}", 1, 60},
    {"wasm", "wasm32-unknown-unknown", "wasm-ld", "node", "-e", NodeScript}};

Expected<Emulator> Emulator::find(StringRef Prefix) {
  Emulator Found;
  Found.Emulated = find_if(
      Platforms, [&](const Platform &Known) { return Known.Prefix == Prefix; });
  if (Found.Emulated == std::end(Platforms) || !sys::IsLittleEndianHost)
    return createStringError("no emulator is known for " + Prefix);
  for (auto [Name, Path] : {std::pair(Found.Emulated->Runner, &Found.Runner),
                            std::pair(Found.Emulated->Linker, &Found.Linker)}) {
    ErrorOr<std::string> Program = sys::findProgramByName(Name);
    if (!Program)
      return createStringError(Name + " is not on the PATH");
    *Path = *Program;
  }
  return Found;
}

/// Adds a `_start` that calls Entry on each input, and writes out the results.
static void addStart(Function &Entry, const Platform &Emulated,
                     ArrayRef<FunctionInput> Inputs, size_t ResultSize) {
  Module &Unit = *Entry.getParent();
  IRBuilder<> Builder(Unit.getContext());
  size_t Size = ResultSize * Inputs.size();
  auto *Buffer = ArrayType::get(Builder.getInt8Ty(), Size);
  auto *Results =
      new GlobalVariable(Unit, Buffer, false, GlobalValue::ExternalLinkage,
                         Constant::getNullValue(Buffer), "results");
  Function *Start =
      Function::Create(FunctionType::get(Builder.getInt32Ty(), false),
                       Function::ExternalLinkage, "_start", Unit);
  Start->addFnAttr("stackrealign");
  Builder.SetInsertPoint(BasicBlock::Create(Unit.getContext(), "", Start));
  for (auto [Position, Input] : enumerate(Inputs))
    Builder.CreateCall(
        &Entry,
        {Builder.CreateGlobalString(toStringRef(packed(Input.Arguments))),
         Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Results,
                                    Position * ResultSize)});
  auto SystemCall = [&](unsigned Number, unsigned First) {
    llvm::Value *Arguments[] = {Builder.getInt64(Number),
                                Builder.getInt64(First), Results,
                                Builder.getInt64(Size)};
    llvm::Type *Word = Builder.getInt64Ty();
    Builder.CreateCall(
        InlineAsm::get(FunctionType::get(
                           Word, {Word, Word, Results->getType(), Word}, false),
                       Emulated.Instruction,
                       Emulated.Registers + std::string(",~{memory}"), true),
        Arguments);
  };
  if (Emulated.Instruction) {
    SystemCall(Emulated.Write, 1);
    SystemCall(Emulated.Exit, 0);
  }
  Builder.CreateRet(Builder.getInt32(Size));
}

static Expected<std::unique_ptr<MemoryBuffer>>
compile(Module &Unit, const Platform &Emulated, StringRef Features) {
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  std::string Problem;
  Triple Target(Triple::normalize(Emulated.Triple));
  const llvm::Target *Backend = TargetRegistry::lookupTarget(Target, Problem);
  if (!Backend)
    return createStringError("this LLVM has no backend for " + Emulated.Prefix);
  std::unique_ptr<TargetMachine> Machine(Backend->createTargetMachine(
      Target, "",
      Features.empty() ? "" : "+" + join(split(Features, ','), ",+"), {},
      Reloc::Static));
  Unit.setTargetTriple(Target);
  Unit.setDataLayout(Machine->createDataLayout());
  if (auto Object = expectedToOptional(compileObject(Unit, *Machine)))
    return std::move(*Object);
  return createStringError("LLVM cannot compile it");
}

Expected<std::vector<Lanes>>
Emulator::run(const Function &F, StringRef Features,
              ArrayRef<FunctionInput> Inputs) const {
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Unit = CloneModule(*F.getParent(), Copies);
  size_t ResultSize = packedSize(F.getReturnType(), EmulatedVScale);
  addStart(passInMemory(*cast<Function>(Copies[&F]), "entry", EmulatedVScale),
           *Emulated, Inputs, ResultSize);
  Expected<std::unique_ptr<MemoryBuffer>> Object =
      compile(*Unit, *Emulated, Features);
  if (!Object)
    return Object.takeError();

  SmallString<64> Folder;
  if (std::error_code Failed =
          sys::fs::createUniqueDirectory("lanefold", Folder))
    return createStringError("no folder can be made: " + Failed.message());
  scope_exit Remove([&] { std::ignore = sys::fs::remove_directories(Folder); });
  std::string Code = (Folder + "/code.o").str(),
              Program = (Folder + "/program").str(),
              Output = (Folder + "/results").str();
  if (Error Failed = writeToOutput(Code, [&](raw_ostream &Out) {
        Out << (*Object)->getBuffer();
        return Error::success();
      }))
    return Failed;

  constexpr unsigned Seconds = 60;
  std::string Ending;
  auto Succeeds = [&](ArrayRef<StringRef> Command) {
    // At any other limit qemu leaves a core file in the user's folder.
    rlimit NoCoreFiles{0, 0};
    setrlimit(RLIMIT_CORE, &NoCoreFiles);
    return !sys::ExecuteAndWait(Command[0], Command, {},
                                {StringRef(), StringRef(Output), StringRef()},
                                Seconds, 0, &Ending);
  };
  SmallVector<StringRef> Link{Linker, Code, "-o", Program};
  if (!Emulated->Instruction)
    Link.push_back("--export=results");
  if (!Succeeds(Link))
    return createStringError(Emulated->Linker + " cannot link it");
  if (!Succeeds({Runner, Emulated->Option, Emulated->Value, Program})) {
    if (StringRef(Ending).starts_with(strsignal(SIGILL)))
      return make_error<LacksInstruction>(
          Emulated->Runner + " lacks " + Features, inconvertibleErrorCode());
    return createStringError(Emulated->Runner + " cannot run it");
  }

  ErrorOr<std::unique_ptr<MemoryBuffer>> Written =
      MemoryBuffer::getFile(Output);
  if (!Written || (*Written)->getBufferSize() != ResultSize * Inputs.size())
    return createStringError(Emulated->Runner + " gave no results");
  std::vector<Lanes> Results;
  for (StringRef Rest = (*Written)->getBuffer(); !Rest.empty();
       Rest = Rest.drop_front(ResultSize))
    Results.push_back(unpacked(arrayRefFromStringRef(Rest), F.getReturnType(),
                               EmulatedVScale));
  return Results;
}

} // namespace lanefold
