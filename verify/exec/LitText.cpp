// Writes the checks in the style of LLVM's update_test_checks.py.

#include "verify/exec/Showcase.h"

#include "verify/pair/WritePair.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

static SmallVector<Instruction *> instructionsOf(Function &Body) {
  return to_vector(make_pointer_range(instructions(Body)));
}

/// Gives the first Count instructions another use, and every value a name.
static Function &finish(Function &Body, size_t Count) {
  for (Argument &Input : Body.args())
    if (!Input.hasName())
      Input.setName("unused");
  for (auto [Position, Made] : enumerate(instructionsOf(Body))) {
    if (Made->getType()->isVoidTy())
      continue;
    if (!Made->hasName())
      Made->setName(isa<ReturnInst>(Made->getNextNode()) ? "r" : "t");
    if (Position >= Count)
      continue;
    std::string Callee = "use";
    raw_string_ostream(Callee) << "." << *Made->getType();
    erase_if(Callee,
             [](char Letter) { return !isAlnum(Letter) && Letter != '.'; });
    CallInst::Create(
        Body.getParent()->getOrInsertFunction(
            Callee, llvm::Type::getVoidTy(Body.getContext()), Made->getType()),
        Made, "", std::next(Made->getIterator()));
  }
  return Body;
}

static std::string checksOf(Function &Expected, StringRef Name) {
  std::string Checks = "; CHECK-LABEL: @" + Name.str() + "(\n";
  StringSet<> Seen;
  for (Instruction &Made : instructions(Expected)) {
    std::string Line;
    raw_string_ostream(Line) << Made;
    Checks += "; CHECK-NEXT:  ";
    for (StringRef Rest = Line; !Rest.empty();) {
      StringRef Plain =
          Rest.take_until([](char Letter) { return Letter == '%'; });
      StringRef Value =
          Rest.substr(Plain.size() + 1).take_while([](char Letter) {
            return isAlnum(Letter) || Letter == '_' || Letter == '.';
          });
      Checks += Plain;
      if (!Value.empty())
        Checks += "[[" + Value.upper() +
                  (Seen.insert(Value).second ? ":%.*]]" : "]]");
      Rest = Rest.substr(Plain.size() + 1 + Value.size());
    }
    Checks += "\n";
  }
  return Checks + ";\n";
}

static std::string caseText(const ShownCase &Case, Module &Into) {
  ConcretePair &Pair = *Case.Pair;
  Function &Before = *writeFunction(Pair, *Pair.Pattern, Case.Name, Into);
  // All but the root and the `ret`.
  size_t Shared = Case.IsShared ? Before.getInstructionCount() - 2 : 0;
  Function *After = &finish(Before, Shared);
  if (Case.Folds) {
    SaveAndRestore Kept(Pair.Unused);
    for (const Term *Operand : Case.IsShared ? ArrayRef(Pair.Pattern->Operands)
                                             : ArrayRef<const Term *>()) {
      Pair.Terms[Operand->Id]->InPattern = false;
      Pair.Unused.push_back(Operand);
    }
    After = &finish(*writeFunction(Pair, *Pair.Result, "after", Into), Shared);
  }
  std::string Text, Checks = checksOf(*After, Case.Name);
  if (After != &Before)
    After->eraseFromParent();
  raw_string_ostream(Text) << Before;
  return Text.insert(Text.find("{\n") + 2, Checks);
}

std::string litText(ArrayRef<ShownCase> Cases, StringRef Passes,
                    bool LittleEndian) {
  LLVMContext Context;
  Module All("", Context);
  std::string Text = "; RUN: opt < %s -passes=" + Passes.str() +
                     " -S | FileCheck %s\n",
              Bodies;
  if (!LittleEndian)
    Text += "\ntarget datalayout = \"E\"\n";
  for (const ShownCase &Case : Cases)
    Bodies += (Case.Comment.empty() ? "\n" : "\n; " + Case.Comment + "\n") +
              (Case.Pair ? caseText(Case, All) : "");
  raw_string_ostream Out(Text);
  StringRef Separator = "\n";
  for (Function &Declared : All)
    if (Declared.isDeclaration() && !Declared.isIntrinsic())
      Out << std::exchange(Separator, "") << Declared;
  return Text + Bodies;
}

} // namespace lanefold
