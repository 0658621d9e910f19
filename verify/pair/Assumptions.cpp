#include "verify/pair/Assumptions.h"

#include "runtime/ir/Instructions.h"
#include "verify/pair/PairBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefold {

/// How a guard says I, with a `#` for each operand; empty if it cannot.
static std::string formOf(const Instruction &I) {
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return Compare->isEquality()
               ? Compare->isTrueWhenEqual() ? "(# == #)" : "(# != #)"
               : CmpInst::getPredicateName(Compare->getPredicate()).str() +
                     "(#, #)";
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    const auto *Call = dyn_cast<WithOverflowInst>(Extract->getOperand(0));
    if (!Call || Extract->getIndices()[0] != 1)
      return "";
    return Instruction::getOpcodeName(Call->getBinaryOp()) +
           std::string(Call->isSigned() ? "_overflows" : "_wraps") + "(#, #)";
  }
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  StringRef Name =
      Call ? Intrinsic::getBaseName(Call->getIntrinsicID()) : I.getOpcodeName();
  if (I.getType()->isIntegerTy(1))
    return StringSwitch<std::string>(Name)
        .Case("and", "(# and #)")
        .Case("or", "(# or #)")
        .Case("xor", "(# ? not # : #)")
        .Case("select", "(# ? # : #)")
        .Default("");
  return StringSwitch<std::string>(Name)
      .Case("add", "(# + #)")
      .Case("sub", "(# - #)")
      .Case("mul", "(# * #)")
      .Case("and", "(# & #)")
      .Case("or", "(# | #)")
      .Case("xor", "(# ^ #)")
      .Cases({"shl", "lshr", "ashr", "udiv", "sdiv", "urem", "srem"},
             ("bv_" + Name + "(#, #)").str())
      .Cases({"llvm.umin", "llvm.umax", "llvm.smin", "llvm.smax"},
             ("bv_" + Name.split('.').second + "(#, #)").str())
      .Case("llvm.ctpop", "count_ones(#)")
      .Case("llvm.ctlz", "leading_zeros(#)")
      .Case("llvm.cttz", "trailing_zeros(#)")
      .Default("");
}

std::string guardText(const Value &Condition,
                      SmallVectorImpl<const Argument *> &Used) {
  constexpr size_t MostUses = 64;
  const auto *Number = dyn_cast<ConstantInt>(&Condition);
  const auto *I = dyn_cast<Instruction>(&Condition);
  if (!Condition.getType()->isIntegerTy() || Used.size() > MostUses ||
      !(Number || I || isa<Argument>(Condition)))
    unsupported(inQuotes(Condition) + " in a guard");
  if (Number)
    return Number->getBitWidth() == 1 ? Number->isOne() ? "true" : "false"
                                      : toString(Number->getValue(), 10, true);
  if (!I) {
    Used.push_back(cast<Argument>(&Condition));
    return "$";
  }

  std::string Form = formOf(*I), Text;
  if (Form.empty() || flagsOf(*I) ||
      none_of(I->operand_values(), IsaPred<Instruction, Argument>))
    unsupported(inQuotes(*I) + " in a guard");
  const auto *Computed =
      isa<ExtractValueInst>(I) ? cast<User>(I->getOperand(0)) : I;
  SmallVector<const Value *> Operands(Computed->operand_values());
  if (I->getOpcode() == Instruction::Xor && I->getType()->isIntegerTy(1)) {
    Operands.push_back(Operands[1]);
    if (const auto *Flip = dyn_cast<ConstantInt>(Operands[1]);
        Flip && Flip->isOne())
      Form = "(not #)";
  }
  const Value *const *Next = Operands.begin();
  for (char Letter : Form)
    Text += Letter == '#' ? guardText(**Next++, Used) : std::string(1, Letter);
  return Text;
}

} // namespace lanefold
