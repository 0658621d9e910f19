#include "verify/pair/PairFile.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {

static const Function *partnerOf(const Function &Given) {
  StringRef Name = Given.getName();
  const Function *Found = Given.getParent()->getFunction(
      ((Name.starts_with("src") ? "tgt" : "src") + Name.drop_front(3)).str());
  return Found && !Found->empty() ? Found : nullptr;
}

/// Gives the sources, or says in Invalid what is amiss.
static SmallVector<const Function *> findPairs(const Module &In,
                                               std::string &Invalid) {
  SmallVector<const Function *> Sources;
  const Function *Single = nullptr;
  for (const Function &Next : In) {
    bool IsSource = Next.getName().starts_with("src");
    if (Next.empty() || (!IsSource && !Next.getName().starts_with("tgt")))
      continue;
    const Function *Partner = partnerOf(Next);
    if (!Partner && Next.use_empty())
      Single = &Next;
    if (!Partner || !IsSource)
      continue;
    Sources.push_back(&Next);
    if (Next.getFunctionType() != Partner->getFunctionType())
      Invalid = ("@" + Next.getName() + " and @" + Partner->getName() +
                 " must have the same type")
                    .str();
  }
  if (Sources.empty())
    Invalid = "a pair defines the functions @src and @tgt";
  else if (Single)
    Invalid = ("@" + Single->getName() +
               " has no partner; the two names of a pair have the same suffix")
                  .str();
  return Sources;
}

std::vector<PairOrReason> readPairFile(StringRef Path, PairReading Read,
                                       Program &Scope, Diagnostics &Errors) {
  std::optional<StringRef> Text = readSource(Path, Errors);
  if (!Text)
    return {};
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> Parsed =
      parseAssembly(MemoryBufferRef(*Text, Path), Problem, Context);
  StringRef Start = Text->take_front(0);
  if (!Parsed) {
    const char *At = Problem.getLoc().getPointer();
    Errors.error(At ? StringRef(At, 0) : Start, Problem.getMessage());
    return {};
  }
  std::string Invalid;
  raw_string_ostream InvalidOut(Invalid);
  SmallVector<const Function *> Sources;
  if (verifyModule(*Parsed, &InvalidOut))
    Invalid = "the IR is not valid: " + StringRef(Invalid).trim().str();
  else
    Sources = findPairs(*Parsed, Invalid);
  if (!Invalid.empty()) {
    Errors.error(Start, Invalid);
    return {};
  }

  std::vector<PairOrReason> All;
  for (const Function *Source : Sources) {
    const Function &Target = *partnerOf(*Source);
    PairOrReason &Next = All.emplace_back(Read(*Source, Target, Scope));
    Next.Name = sys::path::stem(Path);
    if (Sources.size() > 1)
      Next.Name += (":" + Source->getName()).str();
    if (!Next.Pair) {
      if (Sources.size() > 1)
        Next.Unsupported.insert(0, ("@" + Source->getName() + ": ").str());
      continue;
    }
    std::string Head = ("@" + Target.getName() + "(").str();
    Next.Pair->Name = Next.Pair->intern(Next.Name);
    Next.Pair->Where = Next.Pair->ResultWhere =
        Text->substr(Text->find(Head), Head.size() - 1);
  }
  return All;
}

} // namespace lanefold
